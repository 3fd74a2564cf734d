import { MAIN, noteTheirs } from "../checkout/checkout.ts";
import { isStillGuarded, mark, unmark } from "../checkout/marker.ts";
import { setAside } from "../checkout/set-aside.ts";
import type { Run } from "../run-state.ts";

/** For a step in the main checkout that has no business changing code. What it changes all the same is set aside. */
export async function withoutCodeChanges<Result>(run: Run, step: () => Promise<Result>): Promise<Result> {
  // While tasks were built in worktrees, a person was free to work here.
  noteTheirs(run.main, { edits: true });
  mark(run, run.main, null);
  try {
    return await step();
  } finally {
    run.progress(null, { doing: null });
    if (!isStillGuarded(run.workspace.root, MAIN)) {
      setAside(run, run.main, null, "stray");
      unmark(run.workspace.root, MAIN);
    }
  }
}
