import { setField } from "../documents/entry-edits.ts";
import type { Splice } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import { cycleThrough, dependencyEdges } from "./dependencies.ts";
import type { ProjectDraft } from "./draft.ts";
import { findActiveTask, findEntry } from "./lookup.ts";
import type { Plan, Task } from "./plan.ts";

/** What each task would depend on, of those that have a dependency for which `replace` gives others. */
export function repointed(plan: Plan, replace: (id: string) => readonly string[] | null): Map<Task, string[]> {
  const swap = ({ dependsOn }: Task): string[] => [...new Set(dependsOn.flatMap((id) => replace(id) ?? id))];
  const affected = plan.tasks.filter(({ dependsOn }) => dependsOn.some(replace));
  return new Map(affected.map((task) => [task, swap(task)]));
}

export function dependencySplices({ document }: Plan, changes: ReadonlyMap<Task, readonly string[]>): Splice[] {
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
  const changes = repointed(plan, (id) => (id === from ? [to] : null));
  const edges = dependencyEdges(plan);
  for (const [{ id }, dependsOn] of changes) edges.set(id, dependsOn);
  const cycle = cycleThrough(edges, to);
  if (cycle) throw new SpecfloError("cycle", cycle);

  const rewired = [...changes.keys()].map(({ id }) => id);
  draft.splice("plan", dependencySplices(plan, changes));
  if (rewired.length > 0) draft.record({ event: "edit", ids: rewired, fields: ["depends-on"] });
  return { from, to, rewired };
}
