// The JSON shapes that several commands share.
import type { Plan } from "../projects/plan.ts";
import { type Rollup, type Schedule, scheduleOf } from "../projects/schedule.ts";
import type { Outcome } from "../proof/evidence.ts";
import { fromRoot, type Workspace } from "../workspace/workspace.ts";

export interface ProgressShape {
  readonly total: number;
  readonly by_state: Schedule["counts"];
  readonly done: number;
  readonly next_actionable: readonly string[];
  readonly all_done: boolean;
}

export function progressShape(plan: Plan): ProgressShape {
  const { counts, ready, inProgress, allDone } = scheduleOf(plan);
  const next_actionable = (ready.length > 0 ? ready : inProgress.slice(0, 1)).map(({ id }) => id);
  return { total: plan.tasks.length, by_state: counts, done: counts.done, next_actionable, all_done: allDone };
}

export interface RollupShape {
  readonly id: string;
  readonly title: string;
  readonly exit_items: readonly string[];
  readonly members: readonly string[];
  readonly done: number;
  readonly total: number;
  readonly complete: boolean;
}

export function rollupShape({ milestone: { id, title, exitItems }, members, done, complete }: Rollup): RollupShape {
  return {
    id,
    title,
    exit_items: exitItems,
    members: members.map((task) => task.id),
    done,
    total: members.length,
    complete,
  };
}

export interface BoundaryShape extends Pick<RollupShape, "id" | "title" | "exit_items"> {
  readonly all_complete: boolean;
}

export function boundaryShape({ boundary, current }: Schedule): BoundaryShape | null {
  if (!boundary) return null;
  const { id, title, exitItems } = boundary.milestone;
  return { id, title, exit_items: exitItems, all_complete: current === null };
}

export function boundaryText({ id, title, exit_items }: BoundaryShape): string {
  return [`${id} (${title}) is done. Confirm its exit items:`, ...exit_items.map((item) => `- ${item}`)].join("\n");
}

export function checkShape(result: Outcome, workspace: Workspace): Record<string, unknown> {
  return {
    command: result.command,
    ids: [...result.ids, ...result.suiteIds],
    passed: result.passed,
    exit_code: result.exitCode,
    timed_out: result.timedOut,
    duration_ms: result.durationMs,
    red_then_green: result.redThenGreen,
    log: fromRoot(workspace, result.log),
    output: result.tail,
  };
}
