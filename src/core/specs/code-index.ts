import { lstatSync, readFileSync, readlinkSync, type Stats, statSync } from "node:fs";
import { isUnder, scopeTest } from "../contracts/scope.ts";
import { type Tree, workingTree } from "../contracts/tree.ts";
import { MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { SpecfloError } from "../errors.ts";
import { ownFolders, type Workspace } from "../workspace/workspace.ts";

const OUTSIDE = /^\/|(?:^|\/)\.\.(?:\/|$)/;

/**
 * Hashes the content behind paths, folders and globs, with no use of history. Each file is read once, and git is asked
 * for its list of files at most once. `root` is the checkout that holds the code.
 */
export class CodeIndex {
  private readonly stats = new Map<string, Stats | null>();
  private readonly fileHashes = new Map<string, string | null>();
  private readonly patternHashes = new Map<string, string | null>();
  private readonly tree: Tree;
  private listing: readonly string[] | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly root: string = workspace.root,
  ) {
    this.tree = workingTree(root);
  }

  /** These paths, and the others that they have through links, whether or not their files still exist. */
  withAliases(paths: readonly string[]): string[] {
    return [...new Set([...paths, ...paths.flatMap(this.tree.links().aliasesOf)])];
  }

  hashOf(patterns: readonly string[]): string {
    const parts = patterns.map((pattern) => this.patternHash(pattern)).sort();
    return Bun.hash.xxHash3(parts.join("\0")).toString(16).padStart(16, "0");
  }

  matchesNothing(pattern: string): boolean {
    return this.patternHash(pattern) === null;
  }

  exists(path: string): boolean {
    return this.statOf(path) !== null;
  }

  private patternHash(pattern: string): string | null {
    if (this.statOf(pattern)?.isDirectory() === false) return this.fileHash(pattern);
    return this.patternHashes.getOrInsertComputed(pattern, () => {
      const parts = this.matches(pattern).flatMap((path) => this.fileHash(path) ?? []);
      return parts.length === 0 ? null : Bun.hash.xxHash3(parts.join("\0")).toString();
    });
  }

  /** The files that git lists under a pattern. Only the run of sorted paths that share its fixed start is tested. */
  matches(pattern: string): string[] {
    const paths = this.sortedPaths();
    const start = pattern === "." ? "" : (pattern.split(/[*?{[]/, 1)[0] ?? "");
    let [low, high] = [0, paths.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((paths[middle] ?? "") < start) low = middle + 1;
      else high = middle;
    }
    while (paths[high]?.startsWith(start)) high++;
    return paths.slice(low, high).filter(scopeTest([pattern]));
  }

  /** Less specflo's own files, or recording a proof under `**` would outdate it. */
  private sortedPaths(): readonly string[] {
    if (this.listing) return this.listing;
    const own = ownFolders(this.workspace);
    const paths = this.tree.files().filter((path) => !own.some((folder) => isUnder(path, folder)));
    const { aliases } = this.tree.links();
    this.listing = [...new Set([...paths, ...paths.flatMap((path) => aliases.get(path) ?? [])])].sort();
    return this.listing;
  }

  private fileHash(path: string): string | null {
    return this.fileHashes.getOrInsertComputed(path, () => {
      const stats = this.statOf(path);
      return stats && `${path}:${Bun.hash.xxHash3(contentOf(`${this.root}/${path}`, stats))}`;
    });
  }

  /** A link is followed if it leads to something that git lists. */
  private statOf(path: string): Stats | null {
    return this.stats.getOrInsertComputed(path, () => {
      try {
        const stats = OUTSIDE.test(path) ? null : lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false });
        const isFollowed = stats?.isSymbolicLink() && this.tree.links().paths.get(path);
        return isFollowed ? statSync(`${this.root}/${path}`) : (stats ?? null);
      } catch (error) {
        if (error instanceof SpecfloError) throw error;
        return null;
      }
    });
  }
}

/** CRLF counts as LF, since git may check one commit out with either. A huge file goes by its size. */
function contentOf(path: string, stats: Stats): string | Buffer {
  if (stats.isSymbolicLink()) return readlinkSync(path);
  if (!stats.isFile()) return "";
  if (stats.size > MAX_ARTIFACT_BYTES) return String(stats.size);
  const bytes = readFileSync(path);
  return bytes.includes(13) ? Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1") : bytes;
}
