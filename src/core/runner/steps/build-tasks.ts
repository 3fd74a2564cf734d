import { firstLine } from "../../documents/values.ts";
import { SpecfloError } from "../../errors.ts";
import { CLAIMANT, claimOf, freeTasks } from "../../projects/claims.ts";
import { findActiveTask } from "../../projects/lookup.ts";
import type { Task } from "../../projects/plan.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import { openDependencies, scheduleOf } from "../../projects/schedule.ts";
import { startTask } from "../../projects/task-state.ts";
import { commandsOf } from "../../proof/proof-state.ts";
import { MAIN } from "../checkout/checkout.ts";
import { readMarker } from "../checkout/marker.ts";
import { removeWorktree, worktreeNames } from "../checkout/worktrees.ts";
import type { Run } from "../run-state.ts";
import { type BuildOutcome, buildTask, type TakeTurn } from "./build-task.ts";

/** The task that `--task` names, if a run may take it. */
export function namedTask(files: ProjectFiles, typed: string): Task {
  const task = findActiveTask(files, typed);
  const claim = claimOf(task, new Date());
  const [waitsFor] = openDependencies(files.requirePlan(), task);
  const refusal = [
    files.project.phase !== "execute" && "is in a plan that has not passed its gate. Run `specflo advance` first",
    task.progress === "done" && `is done. \`specflo task reopen ${task.id}\` lets it be built again`,
    claim && !claim.lapsed && claim.by !== CLAIMANT && `is claimed by ${firstLine(claim.by, 40)}`,
    waitsFor && `depends on ${waitsFor}, which is not done`,
  ].find(Boolean);
  if (refusal) throw new SpecfloError("refused", `${task.id} ${refusal}.`);
  return task;
}

/** What could be built now, best first. A task that someone started and did not claim comes before the rest. */
export function candidates(files: ProjectFiles, only?: string): Task[] {
  if (only !== undefined) return [findActiveTask(files, only)];
  const [plan, now] = [files.requirePlan(), new Date()];
  return [...scheduleOf(plan).inProgress.filter((task) => !claimOf(task, now)), ...freeTasks(plan, now)];
}

export const hasNothingToRun = (files: ProjectFiles, task: Task): boolean =>
  commandsOf(task, files.workspace.config.test_command).length === 0;

function turns(): TakeTurn {
  let last: Promise<void> = Promise.resolve();
  return async () => {
    const [before, { promise, resolve }] = [last, Promise.withResolvers<void>()];
    last = promise;
    await before;
    return resolve;
  };
}

/** Builds until no task is left to take. A stop lets the tasks in hand finish. Returns how each task ended. */
export async function buildTasks(run: Run): Promise<BuildOutcome[]> {
  const { jobs, once, pool, task: only } = run.options;
  // A member outlives a run that is killed, so it never builds in the main checkout.
  const free =
    jobs === 1 && pool === undefined ? [MAIN] : Array.from({ length: jobs }, (_, index) => String(jobs - index));
  const [building, seen, takeTurn] = [new Set<Promise<unknown>>(), new Set<string>(), turns()];
  const outcomes: BuildOutcome[] = [];
  const stops: unknown[] = [];

  async function takeNext(): Promise<boolean> {
    const files = run.files();
    const task = candidates(files, only).find(({ id }) => !seen.has(id));
    if (!task || (once && outcomes.length + building.size > 0)) return false;
    seen.add(task.id);
    const empty = hasNothingToRun(files, task);
    if (!empty) run.takePass(files, `:${building.size}:${outcomes.filter((each) => each !== "idle").length}`);
    if (empty || !(await run.mayProceed(`Build ${task.id} (${firstLine(task.text, 80)})?`))) {
      run.stopIfInterrupted();
      run.record("skip", task.id, { why: empty ? "nothing-to-run" : "declined" });
      return true;
    }
    const claimed = run.change((draft) => {
      const current = candidates(draft, only).find(({ id }) => id === task.id);
      if (current) startTask(draft, current, { by: CLAIMANT });
      return current && findActiveTask(draft, task.id);
    });
    if (!claimed) return true;
    const place = free.pop() ?? MAIN;
    const build: Promise<unknown> = buildTask(run, claimed, place, takeTurn)
      .then(
        (outcome) => outcomes.push(outcome),
        (stop) => stops.push(stop),
      )
      .finally(() => {
        free.push(place);
        building.delete(build);
      });
    building.add(build);
    return true;
  }

  for (;;) {
    const mayTake = free.length > 0 && stops.length === 0;
    if (mayTake && (await takeNext().catch((stop) => stops.push(stop)))) continue;
    if (building.size === 0) break;
    await Promise.race(building);
  }
  // One that is still marked holds work that could not be set aside, and waits for the next run.
  for (const name of worktreeNames(run.main)) if (!readMarker(run.workspace.root, name)) removeWorktree(run.main, name);
  if (stops.length > 0) throw stops[0];
  return outcomes;
}
