// Reads our files out of git, with a number of calls that does not depend on how many there are.
import { SpecfloError } from "../errors.ts";
import { git, tryGit } from "../workspace/git.ts";
import { readGitBlobs, resolveRevisions } from "../workspace/git-objects.ts";
import type { Layout, Tree } from "./layout.ts";
import { plainText } from "./saved-text.ts";

/** Object names by path. */
export type Listing = ReadonlyMap<string, string>;

const LITERAL = { env: { GIT_LITERAL_PATHSPECS: "1" } };

/** The files of each commit or tree, all from one comparison with the empty tree. */
export function listCommits(
  { workspace, roots, placeOf }: Layout,
  commits: readonly (string | undefined)[],
): Listing[] {
  const named = [...new Set(commits.filter((commit) => commit !== undefined))];
  const trees = resolveRevisions(
    workspace.root,
    named.map((commit) => `${commit}^{tree}`),
  );
  const pairs = trees.map((tree, index) => {
    if (!tree) throw new SpecfloError("git", `git cannot read the commit ${named[index]}. Fetch it, and try again.`);
    const empty = new Bun.CryptoHasher(tree.length === 40 ? "sha1" : "sha256").update("tree 0\0").digest("hex");
    return `${empty} ${tree}\n`;
  });
  const args = ["diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--relative", "--", ...roots];
  const output = git(workspace.root, args, { ...LITERAL, stdin: pairs.join("") });
  const listings: Map<string, string>[] = [];
  // Git repeats each pair of trees before its files.
  for (const [, mode, name = "", path = ""] of output.matchAll(/\w+ \w+(?:\n|$)|:0+ (\d+) 0+ (\w+) A\0([^\0]+)\0/gy)) {
    if (mode === undefined) listings.push(new Map());
    else if (mode.startsWith("100") && placeOf(path)) listings.at(-1)?.set(path, name);
  }
  return commits.map((commit) => listings[named.indexOf(commit ?? "")] ?? new Map());
}

/** The index by stage: 0 is merged, and 1, 2 and 3 are the base, ours and theirs of a conflict. */
export function listIndex({ workspace, roots, placeOf }: Layout): Listing[] {
  const output = tryGit(workspace.root, ["ls-files", "--stage", "-z", "--", ...roots], LITERAL) ?? "";
  const stages = [0, 1, 2, 3].map(() => new Map<string, string>());
  for (const [, name = "", stage, path = ""] of output.matchAll(/(?:^|\0)100\d+ (\w+) (\d)\t([^\0]+)/g)) {
    if (placeOf(path)) stages[Number(stage)]?.set(path, name);
  }
  return stages;
}

/** The scopes that are not the same in all of the listings. */
export function differingScopes({ scopeOf }: Layout, listings: readonly Listing[]): Set<string> {
  const paths = new Set(listings.flatMap((listing) => [...listing.keys()]));
  const differs = (path: string): boolean => listings.some((listing) => listing.get(path) !== listings[0]?.get(path));
  return new Set([...paths].filter(differs).map(scopeOf));
}

export function readTrees(layout: Layout, listings: readonly Listing[], wanted: (path: string) => boolean): Tree[] {
  const chosen = listings.map((listing) => [...listing].filter(([path]) => wanted(path)));
  const blobs = readBlobs(layout.workspace.root, [...new Set(chosen.flat().map(([, name]) => name))]);
  return chosen.map((files) => new Map(files.map(([path, name]) => [path, blobs.get(name) ?? ""])));
}

/** A file that the commit does not have is empty. */
export function readFilesAt(root: string, commit: string, paths: readonly string[]): string[] {
  const names = paths.map((path) => `${commit}:./${path}`);
  const blobs = readBlobs(root, names, true);
  return names.map((name) => blobs.get(name) ?? "");
}

function readBlobs(root: string, names: readonly string[], mayBeMissing = false): Map<string, string> {
  const blobs = readGitBlobs(root, names, mayBeMissing);
  return new Map([...blobs].map(([name, bytes]) => [name, plainText(bytes.toString())]));
}
