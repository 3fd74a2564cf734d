import { describeCycle, findCycle, reachable } from "./graph.ts";
import type { Plan, Task } from "./plan.ts";
import type { ProjectFiles } from "./project-files.ts";

export function dependencyEdges(plan: Plan): Map<string, readonly string[]> {
  const edges = new Map<string, readonly string[]>();
  for (const { id, dependsOn } of plan.tasks) edges.set(id, dependsOn);
  return edges;
}

/** The cycle, if any, that runs through one task. A cycle elsewhere must not stop the edit that would mend it. */
export function cycleThrough(edges: ReadonlyMap<string, readonly string[]>, id: string): string | null {
  const direct = edges.get(id) ?? [];
  if (!direct.includes(id) && !reachable(edges, direct).includes(id)) return null;
  const cycle = findCycle(new Map([[id, direct], ...edges]));
  return `That would make a dependency cycle: ${describeCycle(cycle ?? [id, id])}.`;
}

export function dependentsOf(plan: Plan, id: string): Task[] {
  return plan.tasks.filter(({ dependsOn }) => dependsOn.includes(id));
}

/** For each entry, the active ones that come from it or wait on it. */
export function dependentEdges(files: ProjectFiles): Map<string, string[]> {
  const edges = new Map<string, string[]>();
  const link = (from: string, to: string): unknown => edges.get(from)?.push(to) ?? edges.set(from, [to]);
  for (const { id, from, active } of files.requirements) if (active) for (const source of from) link(source, id);
  for (const { id, from, dependsOn } of files.plan?.tasks ?? [])
    for (const source of from.concat(dependsOn)) link(source, id);
  return edges;
}

/** Every active entry that depends on these, directly or not. */
export function affectedBy(files: ProjectFiles, ids: readonly string[]): string[] {
  return ids.length === 0 ? [] : reachable(dependentEdges(files), ids);
}
