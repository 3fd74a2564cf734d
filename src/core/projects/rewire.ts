import { setField, setWord, textField } from "../documents/entry-edits.ts";
import type { Splice } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import { cycleThrough, dependencyEdges, dependentsOf } from "./dependencies.ts";
import type { ProjectDraft } from "./draft.ts";
import type { Plan, Task } from "./entries.ts";
import { findActiveTask, findEntry } from "./lookup.ts";

/** What each dependent of `from` would depend on, with `replacements` in its place. */
function repointed(plan: Plan, from: string, replacements: readonly string[]): Map<Task, string[]> {
  const swap = ({ dependsOn }: Task): string[] => [
    ...new Set(dependsOn.flatMap((id) => (id === from ? replacements : id))),
  ];
  return new Map(dependentsOf(plan, from).map((task) => [task, swap(task)]));
}

function dependencySplices({ document }: Plan, changes: ReadonlyMap<Task, readonly string[]>): Splice[] {
  return [...changes].flatMap(([{ entry }, ids]) => setField(document, entry, "Depends on", ids.join(", ") || null));
}

export function rewire(
  draft: ProjectDraft,
  typedFrom: string,
  typedTo: string,
): { from: string; to: string; rewired: string[] } {
  const plan = draft.requirePlan();
  const [from, to] = [findEntry(draft, "task", typedFrom).id, findActiveTask(draft, typedTo).id];
  if (from === to) throw new SpecfloError("invalid-input", "--from and --to name the same task.");
  const changes = repointed(plan, from, [to]);
  const edges = dependencyEdges(plan);
  for (const [{ id }, dependsOn] of changes) edges.set(id, dependsOn);
  const cycle = cycleThrough(edges, to);
  if (cycle) throw new SpecfloError("cycle", cycle);

  const rewired = [...changes.keys()].map(({ id }) => id);
  draft.splice("plan", dependencySplices(plan, changes));
  if (rewired.length > 0) draft.record({ event: "edit", ids: rewired, fields: ["depends-on"] });
  return { from, to, rewired };
}

export interface Dropped {
  readonly id: string;
  readonly rewired: readonly string[];
  /** Requirements that no task implements any more. */
  readonly uncovered: readonly string[];
}

/** Takes a task out of the plan. Its dependents inherit its dependencies, so the order of the rest holds. */
export function dropTask(draft: ProjectDraft, typed: string, reason: string): Dropped {
  if (reason.trim() === "") throw new SpecfloError("invalid-input", "--reason must say why the task is dropped.");
  const plan = draft.requirePlan();
  const { id, entry, dependsOn, from } = findActiveTask(draft, typed);
  const changes = repointed(plan, id, dependsOn);
  draft.splice("plan", [
    ...dependencySplices(plan, changes),
    // The Python specflo knows only "superseded by", and so leaves this task out too.
    ...setWord(plan.document, entry, "Status", "superseded by nothing"),
    ...setField(plan.document, entry, ...textField("Dropped", reason)),
    ...setField(plan.document, entry, "Claim", null),
  ]);
  draft.record({ event: "drop", ids: [id], reason });
  const covered = new Set(draft.requirePlan().tasks.flatMap((task) => task.from));
  return {
    id,
    rewired: [...changes.keys()].map((task) => task.id),
    uncovered: from.filter((cited) => !covered.has(cited)),
  };
}
