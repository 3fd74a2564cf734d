import { fieldValue } from "../documents/document.ts";
import { textField } from "../documents/entry-edits.ts";
import type { Traced } from "./entries.ts";
import type { Plan, Task } from "./plan.ts";
import { scheduleOf } from "./schedule.ts";

const CLAIM_LIFE_MS = 2 * 60 * 60 * 1000;

export interface Claim {
  readonly by: string;
  /** When the task was last touched. */
  readonly at: string;
  readonly lapsed: boolean;
}

export function claimText(by: string, now: Date): string {
  return textField("Claim", `${by} at ${now.toISOString().slice(0, 19)}Z`)[1];
}

/** Only a task in progress is held. A claim that was typed with no time never lapses. */
export function claimOf(task: Task, now: Date): Claim | null {
  const value = task.progress === "in_progress" ? fieldValue(task.entry, "claim") : null;
  if (!value) return null;
  const [, by = value, at = ""] = /^(.*) at (\d{4}-\S+)$/s.exec(value) ?? [];
  return { by, at, lapsed: now.getTime() - Date.parse(at) > CLAIM_LIFE_MS };
}

export function filesOf({ entry }: Pick<Traced, "entry">): string[] {
  return pathsIn(fieldValue(entry, "files") ?? "");
}

/** The paths and globs in a `Files` value, less remarks such as "(new)". */
export function pathsIn(value: string): string[] {
  return value
    .replace(/\s\([^()]*\)|`/g, "")
    .split(/[,;\n](?![^{]{0,200}\})/)
    .map((path) =>
      path
        .trim()
        .replace(/^- /, "")
        .replaceAll("\\", "/")
        .replace(/^\.\/|(?<!\/)\/+$/g, ""),
    )
    .filter((path) => path !== "" && !/^(?:none|n\/a|[-\u2014])$/i.test(path));
}

/** Whether two paths, folders or globs may name one file. Two globs do if one's fixed start leads into the other's. */
export function pathsOverlap(a: string, b: string): boolean {
  const [fixedA = "", fixedB = ""] = [a, b].map((path) => path.toLowerCase().split(/[*?{]/, 1)[0]);
  const [globA, globB] = [/[*?{]/.test(a), /[*?{]/.test(b)];
  if (globA && globB) return fixedA.startsWith(fixedB) || fixedB.startsWith(fixedA);
  if (globA) return new Bun.Glob(a).match(b) || fixedA.startsWith(`${fixedB}/`);
  if (globB) return pathsOverlap(b, a);
  return `${fixedA}/`.startsWith(`${fixedB}/`) || `${fixedB}/`.startsWith(`${fixedA}/`);
}

export function heldTasks(plan: Plan, now: Date): Task[] {
  return scheduleOf(plan).inProgress.filter((task) => !claimOf(task, now)?.lapsed);
}

/** Tasks that could be taken now, best first: those whose claim lapsed, then ready ones, clear of every held file. */
export function* freeTasks(plan: Plan, now: Date, heldElsewhere: readonly string[] = []): Generator<Task> {
  const { inProgress, ready } = scheduleOf(plan);
  const held = [...heldTasks(plan, now).flatMap(filesOf), ...heldElsewhere];
  for (const task of [...inProgress.filter((task) => claimOf(task, now)?.lapsed), ...ready]) {
    if (!filesOf(task).some((path) => held.some((other) => pathsOverlap(path, other)))) yield task;
  }
}

/** The task that `status`, `task show` and the reseed all name: the one in progress, or else the first that is ready. */
export function currentTask(plan: Plan, now: Date): Task | null {
  const { inProgress, ready } = scheduleOf(plan);
  return inProgress.find((task) => !claimOf(task, now)) ?? inProgress[0] ?? ready[0] ?? null;
}

/** The name under which a run claims its tasks. */
export const CLAIMANT = "specflo-run";
