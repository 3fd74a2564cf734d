import type { Milestone, Plan, Progress, Task } from "./plan.ts";
import { DEFAULT_PRIORITY } from "./project.ts";

export interface Rollup {
  readonly milestone: Milestone;
  readonly members: readonly Task[];
  readonly done: number;
  readonly complete: boolean;
}

/** Where a plan stands, and what can be worked on. Only active tasks count. */
export interface Schedule {
  readonly counts: Readonly<Record<Progress, number>>;
  readonly inProgress: readonly Task[];
  /** Pending tasks whose dependencies are done: by priority, then by milestone, then in file order. */
  readonly ready: readonly Task[];
  readonly allDone: boolean;
  readonly rollups: readonly Rollup[];
  /** The first milestone that has work left. */
  readonly current: Rollup | null;
  /** The milestone just finished, while work on the next has not begun. */
  readonly boundary: Rollup | null;
}

function isMet(plan: Plan, id: string): boolean {
  const dependency = plan.byId.get(id);
  return dependency?.active === true && dependency.progress === "done";
}

export function openDependencies(plan: Plan, task: Task): string[] {
  return task.dependsOn.filter((id) => !isMet(plan, id));
}

const schedules = new WeakMap<Plan, Schedule>();

export function scheduleOf(plan: Plan): Schedule {
  const schedule = schedules.get(plan) ?? computeSchedule(plan);
  schedules.set(plan, schedule);
  return schedule;
}

function computeSchedule(plan: Plan): Schedule {
  const counts = { pending: 0, in_progress: 0, done: 0, blocked: 0 };
  const members = new Map<string | null, Task[]>(plan.milestones.map(({ id }) => [id, []]));
  const ready: Task[] = [];
  const met = (id: string): boolean => isMet(plan, id);
  for (const task of plan.tasks) {
    if (task.progress === "done") counts.done++;
    else if (task.progress === "in_progress") counts.in_progress++;
    else if (task.progress === "blocked") counts.blocked++;
    else counts.pending++;
    members.get(task.milestone)?.push(task);
    if (task.progress === "pending" && task.dependsOn.every(met)) ready.push(task);
  }

  const rollups = plan.milestones.map((milestone) => {
    const tasks = members.get(milestone.id) ?? [];
    const done = tasks.filter(({ progress }) => progress === "done").length;
    return { milestone, members: tasks, done, complete: tasks.length > 0 && done === tasks.length };
  });
  const current = rollups.find((rollup) => rollup.members.length > 0 && !rollup.complete) ?? null;
  const begun = current?.members.some(({ progress }) => progress === "in_progress" || progress === "done");
  const finished = (current ? rollups.slice(0, rollups.indexOf(current)) : rollups).findLast(
    ({ complete }) => complete,
  );

  const places = new Map<string | null, number>(plan.milestones.map(({ id }, index) => [id, index]));
  const place = (task: Task): number => places.get(task.milestone) ?? places.size;
  ready.sort((a, b) => (a.priority ?? DEFAULT_PRIORITY) - (b.priority ?? DEFAULT_PRIORITY) || place(a) - place(b));

  return {
    counts,
    inProgress: plan.tasks.filter(({ progress }) => progress === "in_progress"),
    ready,
    allDone: plan.tasks.length > 0 && counts.done === plan.tasks.length,
    rollups,
    current,
    boundary: begun ? null : (finished ?? null),
  };
}

/** Whether the task's milestone comes after the current one. */
export function isWorkingAhead({ rollups, current }: Schedule, task: Task): boolean {
  return (
    current !== null && rollups.findIndex(({ milestone }) => milestone.id === task.milestone) > rollups.indexOf(current)
  );
}
