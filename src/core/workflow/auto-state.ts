import { dirname, join } from "node:path";
import * as t from "typanion";
import { unreadable } from "../errors.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { type Edit, ensureLine } from "../workspace/writer.ts";

export const AUTO_STATE_FILE = "auto-run.json";
/** Passes in a row with no progress that count as a stall. */
export const STALL_PASSES = 3;

/** Keys that specflo does not know are kept. */
export interface AutoState {
  readonly passes?: number;
  readonly progress_signal?: string;
  readonly stall_count?: number;
  readonly ended?: boolean;
  readonly killed?: boolean;
}

export type StopReason = "kill-switch" | "pass-cap" | "stall" | "project-complete" | "project-shelved" | "unavailable";

/** Null if no run ever began. A corrupt file is an error, because it may have held the kill switch. */
export function readAutoState(files: ProjectFiles): AutoState | null {
  const text = files.text(AUTO_STATE_FILE);
  if (text === null) return null;
  const [count, flag] = [t.isOptional(t.isNumber()), t.isOptional(t.isBoolean())];
  const isState = t.isPartial({
    passes: count,
    progress_signal: t.isOptional(t.isString()),
    stall_count: count,
    ended: flag,
    killed: flag,
  });
  try {
    const state: unknown = JSON.parse(text.trim());
    if (!Array.isArray(state) && isState(state)) return state;
  } catch {
    // Reported below.
  }
  throw unreadable(files.label(AUTO_STATE_FILE), null, "it is not a valid run state. Delete it to begin a new run.");
}

export function autoStateEdits(files: ProjectFiles, state: AutoState): Edit[] {
  return [
    ...ensureLine(join(dirname(files.dir), ".gitignore"), AUTO_STATE_FILE),
    { kind: "write", path: join(files.dir, AUTO_STATE_FILE), text: `${JSON.stringify(state, null, 2)}\n` },
  ];
}

export function isUnderWay(state: AutoState | null): boolean {
  return (state?.passes ?? 0) > 0 && !state?.killed && !state?.ended;
}

/** Changes whenever the project moves. */
function progressSignal(files: ProjectFiles): string {
  const { phase } = files.project;
  if (phase === "brainstorm") return `${phase}:${files.decisions.length}`;
  if (phase === "spec") return `${phase}:${files.requirements.length}`;
  return files.plan ? `${phase}:${scheduleOf(files.plan).counts.done}/${files.plan.tasks.length}` : `${phase}:0`;
}

/** What stops a run whatever its count of passes. */
export function haltOf(files: ProjectFiles, state: AutoState | null): Exclude<StopReason, "unavailable"> | null {
  const { status } = files.project;
  return status !== "active" ? `project-${status}` : state?.killed ? "kill-switch" : null;
}

/** The stop rules of every unattended run. A cap of N allows N passes, and the pass after a run ended begins a new one. */
export function decidePass(
  files: ProjectFiles,
  before: AutoState | null,
  cap: number,
  /** Movement that the files do not show. */
  alsoMoved = "",
): { state: AutoState | null; stop: StopReason | null } {
  const halt = haltOf(files, before);
  if (halt) return { state: before && { ...before, ended: true }, stop: halt };

  const { ended, ...kept } = before ?? {};
  const previous: AutoState = ended ? {} : kept;
  const signal = progressSignal(files) + alsoMoved;
  const passes = previous.passes ?? 0;
  const stalls = previous.progress_signal === signal ? (previous.stall_count ?? 0) + 1 : 0;
  const stop = stalls >= STALL_PASSES ? "stall" : passes >= cap ? "pass-cap" : null;
  const state = { ...kept, passes: stop ? passes : passes + 1, progress_signal: signal, stall_count: stalls };
  return { state: stop ? { ...state, ended: true } : state, stop };
}
