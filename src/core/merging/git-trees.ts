// Reads our files out of git.
import { SpecfloError } from "../errors.ts";
import type { Layout, Tree } from "./layout.ts";
import type { GitObject } from "./object-stream.ts";
import type { Repository } from "./repository.ts";
import { plainText } from "./saved-text.ts";

/** Object names by path. */
export type Listing = ReadonlyMap<string, string>;

type Commits = readonly (string | undefined)[];

export interface Differences {
  /** The scopes that are not the same in all of the commits. */
  readonly scopes: ReadonlySet<string>;
  /** The files of those scopes, in `alongside` and then in each commit. */
  readonly trees: readonly Tree[];
}

export class GitTrees {
  private readonly texts = new Map<string, string>();

  constructor(
    readonly repository: Repository,
    readonly layout: Layout,
  ) {}

  /** Spares reading a text that is at hand already. `like` is any object's name, which shows the repo's kind of hash. */
  offer(saved: string, like: string): void {
    const hash = new Bun.CryptoHasher(like.length === 40 ? "sha1" : "sha256");
    this.texts.set(
      hash
        .update(`blob ${Buffer.byteLength(saved)}\0`)
        .update(saved)
        .digest("hex"),
      plainText(saved),
    );
  }

  /** `alongside` is a commit or a tree that is read too, and not compared. */
  async differences(alongside: string | undefined, commits: Commits): Promise<Differences> {
    const { scopeOf } = this.layout;
    const listings = [alongside, ...commits].map(() => new Map<string, string>());
    await this.list("", await this.topFolders([alongside, ...commits]), listings);
    const paths = new Set(listings.flatMap((listing) => [...listing.keys()]));
    const scopes = new Set([...paths].filter((path) => differ(listings.map((files) => files.get(path)))).map(scopeOf));
    const wanted = listings.map((listing) => new Map([...listing].filter(([path]) => scopes.has(scopeOf(path)))));
    return { scopes, trees: await this.read(wanted) };
  }

  /** The index by stage: 0 is merged, and 1, 2 and 3 are the base, ours and theirs of a conflict. */
  async index(): Promise<Listing[]> {
    const { roots, placeOf } = this.layout;
    const literal = { env: { GIT_LITERAL_PATHSPECS: "1" } };
    const output = await this.repository.ask(["ls-files", "--stage", "-z", "--", ...roots], literal);
    const stages = [0, 1, 2, 3].map(() => new Map<string, string>());
    for (const [, name = "", stage, path = ""] of output.matchAll(/(?:^|\0)100\d+ (\w+) (\d)\t([^\0]+)/g)) {
      if (placeOf(path)) stages[Number(stage)]?.set(path, name);
    }
    return stages;
  }

  async read(listings: readonly Listing[]): Promise<Tree[]> {
    const names = new Set(listings.flatMap((listing) => [...listing.values()])).difference(this.texts);
    for (const blob of await this.require([...names])) this.textOf(blob);
    const textsOf = (listing: Listing): [string, string][] =>
      [...listing.keys()].sort().map((path) => [path, this.texts.get(listing.get(path) ?? "") ?? ""]);
    return listings.map((listing) => new Map(textsOf(listing)));
  }

  /** Those of the files that the commit has. */
  async filesAt(commit: string, paths: readonly string[]): Promise<Tree> {
    const objects = await this.repository.read(paths.map((path) => `${commit}:./${path}`));
    return new Map(
      paths.flatMap((path, index) => (objects[index]?.type === "blob" ? [[path, this.textOf(objects[index])]] : [])),
    );
  }

  private textOf({ name, content }: GitObject): string {
    return this.texts.getOrInsertComputed(name, () => plainText(content.toString()));
  }

  /** The workspace's own folder, which need not be the top of the repo, in each commit that has it. */
  private async topFolders(commits: Commits): Promise<Commits> {
    const named = [...new Set(commits.filter((commit) => commit !== undefined))];
    const [folders] = await Promise.all([
      this.repository.read(named.map((commit) => `${commit}:./`)),
      this.require(named),
    ]);
    const names = folders.map((folder) => (folder?.type === "tree" ? folder.name : undefined));
    return commits.map((commit) => names[named.indexOf(commit ?? "")]);
  }

  /** Adds the files in each version of one folder to that version's listing, unless the commits agree on it. */
  private async list(prefix: string, versions: Commits, listings: readonly Map<string, string>[]): Promise<void> {
    if (!differ(versions)) return;
    const { roots, placeOf } = this.layout;
    const trees = await this.require([...new Set(versions.filter((name) => name !== undefined))]);
    const folders = new Map<string, (string | undefined)[]>();
    for (const [version, name] of versions.entries()) {
      for (const entry of entriesOf(trees.find((tree) => tree.name === name))) {
        const path = prefix + entry.path;
        if (entry.mode.startsWith("100") && placeOf(path)) listings[version]?.set(path, entry.name);
        if (Number(entry.mode) !== FOLDER_MODE) continue;
        folders.getOrInsertComputed(`${path}/`, () => versions.map(() => undefined))[version] = entry.name;
      }
    }
    const mayHoldOurs = (folder: string): boolean =>
      roots.some((root) => root === "." || root.startsWith(folder) || folder.startsWith(`${root}/`));
    await Promise.all([...folders].map(([folder, names]) => mayHoldOurs(folder) && this.list(folder, names, listings)));
  }

  private async require(names: readonly string[]): Promise<GitObject[]> {
    return (await this.repository.read(names)).map((object, index) => {
      if (!object)
        throw new SpecfloError("git", `git cannot read the object ${names[index]}. Fetch it, and try again.`);
      return object;
    });
  }
}

/** The first version is the one alongside. */
const differ = (versions: Commits): boolean => new Set(versions.slice(1)).size > 1;

const FOLDER_MODE = 40000;

/** A tree is a run of `MODE PATH`, a zero byte and an object name in binary. */
function entriesOf(tree: GitObject | undefined): { mode: string; path: string; name: string }[] {
  if (!tree) return [];
  const { content } = tree;
  const entries = [];
  for (let at = 0; at < content.length; ) {
    const [space, zero] = [content.indexOf(32, at), content.indexOf(0, at)];
    if (zero === -1) break;
    const [mode, path] = [content.toString("latin1", at, space), content.toString("utf8", space + 1, zero)];
    at = zero + 1 + tree.name.length / 2;
    entries.push({ mode, path, name: content.toString("hex", zero + 1, at) });
  }
  return entries;
}
