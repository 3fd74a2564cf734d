import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { type GitOptions, git, runGit } from "../../workspace/git.ts";
import { type Checkout, isKillSwitch, splitNames } from "./checkout.ts";

// These work through a scratch index, and leave the real one as it was.

function scratchIndex({ gitDir }: Checkout, name: string, start: "empty" | "copy" | "as-left"): GitOptions {
  const [real, path] = [join(gitDir, "index"), join(gitDir, `specflo-${name}-index`)];
  rmSync(`${path}.lock`, { force: true });
  if (start !== "as-left") rmSync(path, { force: true });
  // git trusts a file's cached size and date only if the index is younger than the file.
  if (start === "copy" && existsSync(real)) cpSync(real, path, { preserveTimestamps: true });
  return { env: { GIT_INDEX_FILE: path } };
}

const nulJoined = (items: readonly string[]): string => items.map((item) => `${item}\0`).join("");

/** The arguments and input that hand git any number of paths, none of them read as a pattern. */
export function pathspecs(paths: readonly string[]): { args: string[]; stdin: string } {
  const stdin = nulJoined(paths.map((path) => `:(literal)${path}`));
  return { args: ["--pathspec-from-file=-", "--pathspec-file-nul"], stdin };
}

export function stage({ top }: Checkout, paths: readonly string[], index: GitOptions = {}): void {
  git(top, ["update-index", "--add", "--remove", "--replace", "-z", "--stdin"], { ...index, stdin: nulJoined(paths) });
}

export function unstage({ top }: Checkout, paths: readonly string[] | null): void {
  const { args, stdin } = paths ? pathspecs(paths) : { args: ["--", "."], stdin: undefined };
  if (paths?.length !== 0) git(top, ["reset", "--quiet", ...args], { stdin });
}

/** Clears the index's marks by which git would overlook a change to these paths. */
export function unhide({ top }: Checkout, paths: readonly string[]): void {
  const changed = new Set(paths);
  const hidden = splitNames(git(top, ["ls-files", "-v", "-z"]))
    .filter((line) => /^[hsS]/.test(line) && changed.has(line.slice(2)))
    .map((line) => line.slice(2));
  if (hidden.length === 0) return;
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) {
    git(top, ["update-index", flag, "-z", "--stdin"], { stdin: nulJoined(hidden) });
  }
}

/** The working tree as a git tree. `again` builds on the last capture, and so on nothing that an agent did to git. */
export function capture(checkout: Checkout, again = false): string {
  const index = scratchIndex(checkout, "watch", again ? "as-left" : "copy");
  const add = (...args: string[]): void => {
    // A nested repo with no commit cannot be added, and must not stop the rest. A git that says nothing was killed.
    const { exitCode, stderr } = runGit(checkout.top, ["add", ...args], index);
    if (exitCode !== 0 && stderr === "") throw new SpecfloError("git", "git add was cut short.");
  };
  add("--all", "--ignore-errors");
  for (const path of checkout.ignoredOwn) add("--force", "--", `:(literal)${path}`);
  return git(checkout.top, ["write-tree"], index);
}

export function pathsBetween(checkout: Checkout, from: string, to: string): string[] {
  if (from === to) return [];
  const paths = splitNames(git(checkout.top, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", from, to]));
  return paths.filter((path) => !isKillSwitch(checkout, path));
}

/** `base`, with these paths as the working tree has them. */
export function treeWith(checkout: Checkout, base: string, paths: readonly string[]): string {
  const index = scratchIndex(checkout, "work", "empty");
  git(checkout.top, ["read-tree", base], index);
  stage(checkout, paths, index);
  return git(checkout.top, ["write-tree"], index);
}

/** A commit on no branch: the last one, with these paths as the working tree has them. */
export function commitOf(checkout: Checkout, paths: readonly string[], message: string): string {
  return git(checkout.top, ["commit-tree", treeWith(checkout, "HEAD", paths), "-p", "HEAD"], { stdin: message });
}

/** A file of a tree as a checkout would have it, line endings included. Null if the tree lacks it. */
export function textIn({ top }: Checkout, tree: string, path: string): string | null {
  const { exitCode, stdout } = runGit(top, ["cat-file", "--filters", `${tree}:${path}`]);
  return exitCode === 0 ? stdout.toString() : null;
}

/** Makes these paths what they are in `source`, which removes those that it lacks. */
export function restore(checkout: Checkout, source: string, paths: readonly string[]): void {
  if (paths.length === 0) return;
  const index = scratchIndex(checkout, "work", "empty");
  stage(checkout, paths, index);
  const { args, stdin } = pathspecs(paths);
  git(checkout.top, ["restore", `--source=${source}`, "--staged", "--worktree", ...args], { ...index, stdin });
}
