import type { Status } from "./cli.ts";

const PHASES = ["brainstorm", "spec", "plan", "execute"];

/** What made this a safe point to clear the context, or null. A task in progress never does. */
export function seamBetween(before: Status | null, now: Status): string | null {
  if (!now.active_project || before?.active_project !== now.active_project || !before.phase) return null;
  if (now.status === "complete") return before.status === "complete" ? null : "the project is complete";
  if (PHASES.indexOf(now.phase ?? "") > PHASES.indexOf(before.phase)) return `the ${now.phase} phase has begun`;
  const { done = 0, total = 0 } = now.progress ?? {};
  return before.progress && done > before.progress.done ? `a task is done (${done} of ${total})` : null;
}

export function statusSegment(now: Status | null): string | undefined {
  if (!now?.active_project || !now.phase) return undefined;
  const stage = now.status === "active" ? now.phase : now.status;
  const tasks = now.progress?.total ? ` ${now.progress.done}/${now.progress.total}` : "";
  const segment = `specflo: ${now.active_project} · ${stage}${tasks}${now.auto_run?.under_way ? " · auto" : ""}`;
  return segment.replace(/\p{Cc}/gu, "");
}
