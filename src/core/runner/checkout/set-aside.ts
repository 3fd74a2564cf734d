import type { AsideReason } from "../../ledger/run-events.ts";
import { slugify } from "../../projects/slug.ts";
import { git } from "../../workspace/git.ts";
import type { Run } from "../run-state.ts";
import { type Checkout, isNestedRepo, uncommittedCode } from "./checkout.ts";
import { commitOf, pathsBetween, restore, unstage } from "./trees.ts";

/** Puts a commit on the next free ref of its task, where nothing ever overwrites it. */
export function keepCommit(run: Run, task: string | null, commit: string, why: AsideReason): string {
  const { top } = run.main;
  const folder = `refs/specflo/${slugify(run.slug) || "project"}/${task ?? "other"}`;
  const taken = git(top, ["for-each-ref", "--format=%(refname:lstrip=-1)", folder]).split("\n");
  const ref = `${folder}/${Math.max(...taken.map((name) => Number(name) || 0)) + 1}`;
  git(top, ["update-ref", ref, commit, ""]);
  run.record("set-aside", task, { ref, commit, why });
  return ref;
}

/** Undoing a change to .gitignore can bring more files to light. */
const ROUNDS = 3;

/** Moves uncommitted code from the tree to a ref, and returns the ref. Null if there was none. */
export function setAside(
  run: Run,
  checkout: Checkout,
  task: string | null,
  why: AsideReason,
  isTheRuns: (path: string) => boolean = () => true,
): string | null {
  let first: string | null = null;
  for (let round = 0; round < ROUNDS; round++) {
    const dirty = uncommittedCode(checkout)
      .filter((change) => !isNestedRepo(change))
      .map(({ path }) => path)
      .filter(isTheRuns);
    if (dirty.length === 0) break;
    const commit = commitOf(checkout, dirty, `${task ?? run.slug}: ${why} work\n`);
    const paths = pathsBetween(checkout, "HEAD", commit);
    const ref: string | null = paths.length > 0 ? keepCommit(run, task, commit, first ? "stray" : why) : null;
    first ??= ref;
    restore(checkout, "HEAD", paths);
    unstage(checkout, dirty);
  }
  return first;
}
