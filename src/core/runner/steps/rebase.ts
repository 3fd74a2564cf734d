import { git, runGit } from "../../workspace/git.ts";
import { type Change, isUnder, splitNames, uncommittedCode } from "../checkout/checkout.ts";
import { mark } from "../checkout/marker.ts";
import { keepCommit } from "../checkout/set-aside.ts";
import { commitOf, pathsBetween, pathspecs, restore, unstage } from "../checkout/trees.ts";
import { copyOwnFiles } from "../checkout/worktrees.ts";
import { type Build, type Failure, gate } from "./gate.ts";

/** What the builders changed, and that still differs from the last commit. */
export function workOf({ checkout, touched }: Build): Change[] {
  return uncommittedCode(checkout).filter(({ path }) => touched.has(path));
}

/** Moves a worktree's work onto what has landed since it began, and proves it again there. */
export async function catchUp(build: Build): Promise<Failure | null> {
  const { run, checkout, touched } = build;
  if (checkout === run.main) return null;
  const head = git(run.main.top, ["rev-parse", "HEAD"]);
  const landed = pathsBetween(checkout, "HEAD", head);
  if (landed.length === 0) return null;

  const meets = (path: string): boolean => landed.some((other) => isUnder(path, other) || isUnder(other, path));
  const ref = touched.values().some(meets) ? mergeOnto(build, head) : slideOnto(build, head, landed);
  copyOwnFiles(run, checkout);
  if (ref === null) return gate(build);
  return {
    cause: "conflict",
    feedback: `Its checks passed, but it conflicts with a task that landed meanwhile. The tree now holds that task's work and none of yours. \`git show ${ref}\` shows what you had: make it again, and keep the other task working.`,
  };
}

/** With no file in common, the work stays where it is and the landed files are brought in around it. */
function slideOnto({ checkout }: Build, head: string, landed: readonly string[]): null {
  const { args, stdin } = pathspecs(landed);
  git(checkout.top, ["restore", `--source=${head}`, "--staged", "--worktree", ...args], { stdin });
  git(checkout.top, ["update-ref", "--no-deref", "HEAD", head]);
  return null;
}

/** On a conflict the worktree is left with just what has landed, and the ref that holds the work is returned. */
function mergeOnto(build: Build, head: string): string | null {
  const { run, task, checkout, touched } = build;
  const paths = workOf(build).map(({ path }) => path);
  const moving = commitOf(checkout, paths, `${task.id}: work from before ${head.slice(0, 7)} landed\n`);
  mark(run, checkout, task.id, { moving });
  const reset = (): unknown => git(checkout.top, ["reset", "--quiet", "--hard", head, "--"]);
  restore(checkout, "HEAD", paths);
  reset();
  const applied = runGit(checkout.top, ["cherry-pick", "--no-commit", moving]).exitCode === 0;
  const moved = applied ? splitNames(git(checkout.top, ["diff-index", "--cached", "--name-only", "-z", "HEAD"])) : [];
  if (applied) unstage(checkout, null);
  else reset();
  touched.clear();
  for (const path of moved) touched.add(path);
  const ref = applied ? null : keepCommit(run, task.id, moving, "conflict");
  mark(run, checkout, task.id);
  return ref;
}
