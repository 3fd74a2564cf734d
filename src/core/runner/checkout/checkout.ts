import { existsSync } from "node:fs";
import { basename, join, posix, resolve } from "node:path";
import { summarizeIds } from "../../documents/ids.ts";
import { SpecfloError } from "../../errors.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import { AUTO_STATE_FILE } from "../../workflow/auto-state.ts";
import { currentBranch, git, headCommit, tryGit } from "../../workspace/git.ts";
import { CONFIG_FILE, fromRoot } from "../../workspace/workspace.ts";

/** A place where agents work: the user's own checkout, or a worktree. Paths are from `top`, as git gives them. */
export interface Checkout {
  readonly name: string;
  readonly top: string;
  /** The counterpart of specflo's root, which may be below `top`. */
  readonly dir: string;
  readonly gitDir: string;
  readonly branch: string | null;
  /** The folders of specflo's own files. */
  readonly own: readonly string[];
  /** Own files that git ignores, and that must be watched all the same. */
  readonly ignoredOwn: readonly string[];
  /** What was there before the step in hand, and so is never committed or set aside, whatever becomes of .gitignore. */
  readonly theirs: Set<string>;
}

export const MAIN = "main";

export function mainCheckout({ workspace, dir }: ProjectFiles): Checkout {
  const { root, config } = workspace;
  const [up, gitDir] = tryGit(root, ["rev-parse", "--show-cdup", "--absolute-git-dir"])?.split("\n") ?? [];
  if (up === undefined || !gitDir || headCommit(root) === null) {
    throw new SpecfloError("no-commit", "A run commits its work, so it needs a git repo with at least one commit.");
  }
  if (tryGit(root, ["var", "GIT_COMMITTER_IDENT"]) === null) {
    throw new SpecfloError("no-identity", "git cannot commit here yet. Set its user.name and user.email.");
  }
  const top = resolve(root, up);
  const inside = (paths: readonly string[]): string[] =>
    paths
      .filter((path) => resolve(root, path) !== root)
      .map((path) => fromRoot({ root: top }, resolve(root, path)))
      .filter((path) => path !== "" && path.split("/")[0] !== "..");
  const own = inside([".specflo", dir, config.projects_dir, config.contracts_dir, config.specs_dir]);
  const stdin = inside([dir, CONFIG_FILE]).join("\0");
  const ignoredOwn = splitNames(tryGit(top, ["check-ignore", "-z", "--stdin"], { stdin }) ?? "");
  return { name: MAIN, top, dir: root, gitDir, branch: currentBranch(root), own, ignoredOwn, theirs: new Set() };
}

/** Where HEAD is. Both are null on a branch that has no commit. */
export function positionOf({ top }: Checkout): { head: string | null; branch: string | null } {
  const [head = null, ref = ""] = tryGit(top, ["rev-parse", "HEAD", "--symbolic-full-name", "HEAD"])?.split("\n") ?? [];
  return { head, branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] ?? null };
}

export const splitNames = (output: string): string[] => output.split("\0").filter(Boolean);
export const isUnder = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);
export const isOwn = ({ own }: Checkout, path: string): boolean => own.some((folder) => isUnder(path, folder));

/** A person sets the kill switch while agents work, so its file is never undone, set aside or committed. */
export const isKillSwitch = (checkout: Checkout, path: string): boolean =>
  basename(path) === AUTO_STATE_FILE && isOwn(checkout, path);

export interface Change {
  readonly path: string;
  /** The last commit does not have it. */
  readonly isNew: boolean;
}

/** All that differs from the last commit. */
export function uncommitted(checkout: Checkout, ignored: "no" | "matching" = "no"): Change[] {
  const flags = ["--porcelain", "-z", "--untracked-files=all", "--no-renames", `--ignored=${ignored}`];
  return splitNames(git(checkout.top, ["status", ...flags]))
    .map((line) => ({ path: line.slice(3), isNew: /[?!A]/.test(line.slice(0, 2)) }))
    .filter(({ path }) => !isKillSwitch(checkout, path));
}

/** Takes stock before a step. Ignored and untracked files always count; `edits` adds changes to tracked ones. */
export function noteTheirs(checkout: Checkout, { edits }: { edits: boolean }): void {
  checkout.theirs.clear();
  for (const { path, isNew } of uncommitted(checkout, "matching")) {
    if ((isNew || edits) && !isOwn(checkout, path)) checkout.theirs.add(path);
  }
}

export function isTheirs({ theirs }: Checkout, { path, isNew }: Change): boolean {
  const isInside = (folder: string): boolean =>
    folder !== "." && (theirs.has(`${folder}/`) || isInside(posix.dirname(folder)));
  return theirs.has(path) || (isNew && isInside(posix.dirname(path)));
}

export function uncommittedCode(checkout: Checkout): Change[] {
  return uncommitted(checkout).filter((change) => !isOwn(checkout, change.path) && !isTheirs(checkout, change));
}

/** git lists a repo inside this one as a folder, and no commit can hold its files. */
export const isNestedRepo = ({ path }: Change): boolean => path.endsWith("/");

export function requireBranch({ project }: ProjectFiles, { branch }: Checkout): void {
  if (project.branch !== null && project.branch !== branch) {
    throw new SpecfloError("other-branch", `${project.slug} belongs on the branch ${project.branch}. Switch to it.`);
  }
}

/** The file by which git knows that each is under way. Aborting one would take the run's commits with it. */
const UNFINISHED = {
  MERGE_HEAD: "merge",
  CHERRY_PICK_HEAD: "cherry-pick",
  "rebase-merge": "rebase",
  "rebase-apply": "rebase",
  BISECT_LOG: "bisect",
};

export function requireClean(checkout: Checkout): void {
  const [, unfinished] = Object.entries(UNFINISHED).find(([file]) => existsSync(join(checkout.gitDir, file))) ?? [];
  if (unfinished) throw new SpecfloError("dirty-tree", `git is in the middle of a ${unfinished}. Finish it first.`);
  const paths = uncommittedCode(checkout).map(({ path }) => path);
  if (paths.length === 0) return;
  throw new SpecfloError(
    "dirty-tree",
    `A run starts from a clean tree. Commit or stash these first: ${summarizeIds(paths, 5)}.`,
  );
}

export const absolute = ({ top }: Checkout, path: string): string => join(top, path);
