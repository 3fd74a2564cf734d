import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { SpecfloError } from "../errors.ts";
import { git, tryGit } from "../workspace/git.ts";
import { fromRoot } from "../workspace/workspace.ts";
import { splitPaths } from "./tree.ts";

const DIFF = ["diff", "--name-only", "-z", "--relative", "--no-renames", "--no-ext-diff"];
const UNTRACKED = ["ls-files", "-z", "--others", "--exclude-standard"];

export function resolveCommit(root: string, ref: string): string {
  const commit = tryGit(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
  if (commit) return commit;
  throw new SpecfloError("not-found", `git knows no commit "${ref}" here. In CI, fetch it first (fetch-depth: 0).`);
}

/** Where HEAD left `ref`. A shallow clone may not reach that far, and then `ref` itself serves. */
export function forkPoint(root: string, ref: string): string {
  const commit = resolveCommit(root, ref);
  return tryGit(root, ["merge-base", commit, "HEAD"]) ?? commit;
}

export function stagedPaths(root: string): string[] {
  return splitPaths(git(root, [...DIFF, "--cached"]));
}

/** Committed, uncommitted, untracked and deleted alike. */
export function pathsChangedSince(root: string, commit: string): string[] {
  return [...new Set(splitPaths(`${git(root, [...DIFF, commit, "--"])}\0${git(root, UNTRACKED)}`))];
}

/** The files whose content git does not hold. None outside a repo. */
export function unstagedPaths(root: string): string[] {
  const untracked = tryGit(root, UNTRACKED);
  return untracked === null ? [] : splitPaths(`${git(root, DIFF)}\0${untracked}`);
}

/** A path that the user typed, from the root. */
export function namedPath(root: string, cwd: string, typed: string): string {
  const absolute = resolve(cwd, typed);
  if (!existsSync(absolute)) throw new SpecfloError("not-found", `There is no ${typed}. Name a file or a folder.`);
  const path = fromRoot({ root: realpathSync(root) }, realpathSync(absolute));
  if (path === ".." || path.startsWith("../"))
    throw new SpecfloError("invalid-input", `${typed} is outside ${root}. Name a path inside it.`);
  return path;
}
