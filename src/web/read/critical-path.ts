import type { Plan } from "../../core/projects/plan.ts";

/** The longest chain of unfinished tasks, first to last. Tasks in or behind a cycle are on no chain. */
export function criticalPath({ tasks }: Plan): string[] {
  const open = tasks.filter(({ progress }) => progress !== "done");
  const followers = new Map<string, string[]>(open.map(({ id }) => [id, []]));
  const waits = new Map<string, number>();
  for (const { id, dependsOn } of open) {
    const before = [...new Set(dependsOn)].filter((other) => followers.has(other));
    waits.set(id, before.length);
    for (const other of before) followers.get(other)?.push(id);
  }

  // The queue holds tasks by depth, so the dependency that frees a task is its deepest, and the last task ends the path.
  const queue = open.flatMap(({ id }) => (waits.get(id) === 0 ? id : []));
  const freedBy = new Map<string, string>();
  for (const id of queue) {
    for (const next of followers.get(id) ?? []) {
      waits.set(next, (waits.get(next) ?? 0) - 1);
      if (waits.get(next) !== 0) continue;
      freedBy.set(next, id);
      queue.push(next);
    }
  }
  const path: string[] = [];
  for (let id = queue.at(-1); id !== undefined; id = freedBy.get(id)) path.push(id);
  return path.length > 1 ? path.reverse() : [];
}
