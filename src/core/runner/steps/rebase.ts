import { git, headCommit, runGit } from "../../workspace/git.ts";
import { type Change, splitNames, uncommittedCode } from "../checkout/checkout.ts";
import { mark } from "../checkout/marker.ts";
import { keepCommit } from "../checkout/set-aside.ts";
import { commitOf, restore, unstage } from "../checkout/trees.ts";
import { copyOwnFiles } from "../checkout/worktrees.ts";
import { type Build, type Failure, gate } from "./gate.ts";

/** What the builders changed, and that still differs from the last commit. */
export function workOf({ checkout, touched }: Build): Change[] {
  return uncommittedCode(checkout).filter(({ path }) => touched.has(path));
}

/** Moves a worktree's work onto what has landed since it began, and proves it again there. */
export async function catchUp(build: Build): Promise<Failure | null> {
  const { run, task, checkout, touched } = build;
  const head = checkout === run.main ? null : headCommit(run.main.top);
  if (head === null || head === headCommit(checkout.top)) return null;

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
  copyOwnFiles(run, checkout);
  const ref = applied ? null : keepCommit(run, task.id, moving, "conflict");
  mark(run, checkout, task.id);
  if (ref === null) return gate(build);
  return {
    cause: "conflict",
    feedback: `Its checks passed, but it conflicts with a task that landed meanwhile. The tree now holds that task's work and none of yours. \`git show ${ref}\` shows what you had: make it again, and keep the other task working.`,
  };
}
