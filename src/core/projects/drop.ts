import type { Document } from "../documents/document.ts";
import { setField, setWord, textField } from "../documents/entry-edits.ts";
import { summarizeIds } from "../documents/ids.ts";
import type { Splice } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import type { ProjectDraft } from "./draft.ts";
import type { Traced } from "./entries.ts";
import { reachable } from "./graph.ts";
import { findActive, findActiveTask } from "./lookup.ts";
import type { Task } from "./plan.ts";
import { dependencySplices, repointed } from "./rewire.ts";
import { standingEntries } from "./supersession.ts";

export interface Dropped {
  readonly id: string;
  /** The tasks that named it, and no longer do. */
  readonly rewired: readonly string[];
  /** Requirements that no task implements any more. */
  readonly uncovered: readonly string[];
  /** The tasks that were dropped with a requirement. */
  readonly dropped_tasks: readonly string[];
}

function markDropped(draft: ProjectDraft, document: Document, { id, entry }: Traced, reason: string): Splice[] {
  if (reason.trim() === "") throw new SpecfloError("invalid-input", `--reason must say why ${id} is dropped.`);
  draft.record({ event: "drop", ids: [id], reason });
  return [
    // The Python specflo knows only "superseded by", and so leaves this entry out too.
    ...setWord(document, entry, "Status", "superseded by nothing"),
    ...setField(document, entry, ...textField("Dropped", reason)),
    ...setField(document, entry, "Claim", null),
  ];
}

/** Their dependents inherit their dependencies, so the order of the rest holds. Returns those dependents. */
function removeTasks(draft: ProjectDraft, tasks: readonly Task[], reason: string): string[] {
  const plan = draft.requirePlan();
  const gone = new Map(tasks.map(({ id, dependsOn }) => [id, dependsOn]));
  const changes = repointed(plan, (id) =>
    gone.has(id) ? reachable(gone, [id]).filter((other) => !gone.has(other)) : null,
  );
  for (const task of tasks) changes.delete(task);
  const begun = tasks.flatMap(({ id, progress }) => (progress === "done" || progress === "in_progress" ? id : []));
  if (begun.length > 0)
    draft.notes.push(
      `What was built for ${summarizeIds(begun)} is still in the code. If it is not wanted, take it out now; that needs no task.`,
    );
  const marks = tasks.flatMap((task) => markDropped(draft, plan.document, task, reason));
  draft.splice("plan", [...dependencySplices(plan, changes), ...marks]);
  return [...changes.keys()].map(({ id }) => id);
}

export function dropTask(draft: ProjectDraft, typed: string, reason: string): Dropped {
  const task = findActiveTask(draft, typed);
  const rewired = removeTasks(draft, [task], reason);
  const covered = new Set(draft.requirePlan().tasks.flatMap(({ from }) => from));
  return {
    id: task.id,
    rewired,
    uncovered: task.from.filter((cited) => !covered.has(cited)),
    dropped_tasks: [],
  };
}

/** Takes a requirement out of the spec and out of the tasks that implement others too. `withTasks` drops the rest. */
export function dropRequirement(draft: ProjectDraft, typed: string, reason: string, withTasks: boolean): Dropped {
  const requirement = findActive(draft, "requirement", typed);
  const { id } = requirement;
  const standing = standingEntries(draft.requirements);
  const isOther = (cited: string): boolean => standing(cited) !== requirement;
  const citingTasks = (): Task[] => draft.plan?.tasks.filter(({ from }) => !from.every(isOther)) ?? [];
  const alone = citingTasks().filter(({ from }) => !from.some(isOther));
  const stranded = alone.map((task) => task.id);
  if (stranded.length > 0 && !withTasks) {
    const way = "Pass --with-tasks to drop those too, or first give them another with `specflo task edit`.";
    throw new SpecfloError("refused", `${id} is all that these tasks implement: ${summarizeIds(stranded)}. ${way}`);
  }
  if (alone.length > 0) removeTasks(draft, alone, reason);
  draft.splice("spec", markDropped(draft, draft.requireDocument("spec"), requirement, reason));
  const citing = citingTasks();
  if (citing.length > 0) {
    const plan = draft.requireDocument("plan");
    draft.splice(
      "plan",
      citing.flatMap(({ entry, from }) => setField(plan, entry, "Implements", from.filter(isOther).join(", "))),
    );
  }
  return { id, rewired: citing.map((task) => task.id), uncovered: [], dropped_tasks: stranded };
}
