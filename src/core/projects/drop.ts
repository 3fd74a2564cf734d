import type { Document } from "../documents/document.ts";
import { setField, setWord, textField } from "../documents/entry-edits.ts";
import { summarizeIds } from "../documents/ids.ts";
import type { Splice } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import type { ProjectDraft } from "./draft.ts";
import { standingEntries, type Traced } from "./entries.ts";
import { findActive, findActiveTask } from "./lookup.ts";
import { dependencySplices, repointed } from "./rewire.ts";

export interface Dropped {
  readonly id: string;
  /** The tasks that named it, and no longer do. */
  readonly rewired: readonly string[];
  /** Requirements that no task implements any more. */
  readonly uncovered: readonly string[];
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

/** Takes a task out of the plan. Its dependents inherit its dependencies, so the order of the rest holds. */
export function dropTask(draft: ProjectDraft, typed: string, reason: string): Dropped {
  const plan = draft.requirePlan();
  const task = findActiveTask(draft, typed);
  const changes = repointed(plan, task.id, task.dependsOn);
  draft.splice("plan", [...dependencySplices(plan, changes), ...markDropped(draft, plan.document, task, reason)]);
  const covered = new Set(draft.requirePlan().tasks.flatMap(({ from }) => from));
  return {
    id: task.id,
    rewired: [...changes.keys()].map(({ id }) => id),
    uncovered: task.from.filter((cited) => !covered.has(cited)),
  };
}

/** Takes a requirement out of the spec, and out of the tasks that implement others too. */
export function dropRequirement(draft: ProjectDraft, typed: string, reason: string): Dropped {
  const requirement = findActive(draft, "requirement", typed);
  const { id } = requirement;
  const standing = standingEntries(draft.requirements);
  const isOther = (cited: string): boolean => standing(cited) !== requirement;
  const citing = draft.plan?.tasks.filter(({ from }) => !from.every(isOther)) ?? [];
  const stranded = citing.filter(({ from }) => !from.some(isOther)).map((task) => task.id);
  if (stranded.length > 0) {
    const way = "Drop those with `specflo task drop`, or give them another with `specflo task edit`, first.";
    throw new SpecfloError("refused", `${id} is all that these tasks implement: ${summarizeIds(stranded)}. ${way}`);
  }
  draft.splice("spec", markDropped(draft, draft.requireDocument("spec"), requirement, reason));
  if (citing.length > 0) {
    const plan = draft.requireDocument("plan");
    draft.splice(
      "plan",
      citing.flatMap(({ entry, from }) => setField(plan, entry, "Implements", from.filter(isOther).join(", "))),
    );
  }
  return { id, rewired: citing.map((task) => task.id), uncovered: [] };
}
