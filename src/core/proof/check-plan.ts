import { SpecfloError } from "../errors.ts";
import { type EventOf, SUITE_ID } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { Traced } from "../projects/entries.ts";
import { findActive, kindOfId } from "../projects/lookup.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { standingEntries } from "../projects/supersession.ts";
import { commandsOf, proofOf } from "./proof-state.ts";

/** One command, which runs once however many entries name it. */
export interface PlannedCheck {
  readonly command: string;
  /** The entries whose own check it is. */
  readonly ids: string[];
  /** `test_command` itself, and the tasks for which it stands in. */
  readonly suiteIds: string[];
}

export interface Waiver {
  readonly id: string;
  readonly reason: string;
  readonly checks: readonly string[];
}

export interface CheckPlan {
  readonly checks: readonly PlannedCheck[];
  /** Left out, and listed. */
  readonly waived: readonly Waiver[];
}

/** `suite` stands in for tasks that have no check, and with `wholeSuite` runs in any case. */
export function planChecks(
  items: readonly Pick<Traced, "id" | "checks">[],
  suite: string | null,
  wholeSuite = false,
): PlannedCheck[] {
  const planned = new Map<string, PlannedCheck>();
  const check = (command: string): PlannedCheck => {
    const existing = planned.get(command) ?? { command, ids: [], suiteIds: [] };
    planned.set(command, existing);
    return existing;
  };
  for (const { id, checks } of items) for (const command of new Set(checks)) check(command).ids.push(id);
  if (suite === null) return [...planned.values()];
  for (const item of items) if (item.checks.length === 0 && "progress" in item) check(suite).suiteIds.push(item.id);
  if (wholeSuite) check(suite).suiteIds.push(SUITE_ID);
  return [...planned.values()];
}

export function planNamed(files: ProjectFiles, typed: readonly string[]): CheckPlan {
  const suite = files.workspace.config.test_command;
  const items = new Set(typed.filter((id) => id !== SUITE_ID).map((id) => findActive(files, kindOfId(id), id)));
  const checks = planChecks([...items], suite, typed.includes(SUITE_ID));
  if (checks.length > 0) return { checks, waived: [] };
  throw new SpecfloError(
    "nothing-to-run",
    `${typed.join(", ")}: there is no check to run. Add one with --check, or set test_command.`,
  );
}

/** All that should hold by now: done tasks, requirements whose tasks are all done, and the suite. */
export function planProject(files: ProjectFiles, { skipSuite = false } = {}): CheckPlan {
  const suite = files.workspace.config.test_command;
  const tasks = files.plan?.tasks ?? [];
  const standing = standingEntries(files.requirements);
  // A project that says it is complete is held to all its checks, whatever its tasks say.
  const complete = files.project.status === "complete";
  const isDue = ({ progress }: Task): boolean => complete || progress === "done";
  const finished = new Map<Traced | null, boolean>();
  for (const task of tasks) {
    for (const requirement of task.from.map(standing))
      finished.set(requirement, isDue(task) && finished.get(requirement) !== false);
  }
  const done = tasks.filter(isDue);
  // An imported requirement may have no task, and is due with the last of them.
  const allDue = tasks.length > 0 && done.length === tasks.length;
  const waived = recordedWaivers(files, done);
  const skipped = new Set(waived.map(({ id }) => id));
  const items = [
    ...done.filter(({ id }) => !skipped.has(id)),
    ...files.requirements.filter((item) => finished.get(item) ?? (item.active && allDue)),
  ];
  return { checks: planChecks(items, skipSuite ? null : suite, true), waived };
}

/** A waiver counts only if the ledger has it too, with no reopening since, so typing one into the plan gains nothing. */
export function recordedWaivers(files: ProjectFiles, tasks: readonly Task[]): Waiver[] {
  const suite = files.workspace.config.test_command;
  const marked = tasks.filter((task) => proofOf(task, suite) === "waived");
  if (marked.length === 0) return [];
  const latest = new Map<string | undefined, EventOf<"waiver">>();
  for (const event of readLedger(files.dir)) {
    if (event.event === "waiver") latest.set(event.ids[0], event);
    else if (event.event === "transition" && event.to !== "done") latest.delete(event.ids[0]);
  }
  return marked.flatMap((task) => {
    const waiver = latest.get(task.id);
    const matches = waiver?.checks.join("\0") === commandsOf(task, suite).join("\0");
    return waiver && matches ? [{ id: task.id, reason: waiver.reason, checks: waiver.checks }] : [];
  });
}
