/** One cycle among the nodes, as a path that ends where it began, or null. Iterative, so a chain of any length is fine. */
export function findCycle(edges: ReadonlyMap<string, readonly string[]>): string[] | null {
  const onPath = new Map<string, boolean>();
  for (const origin of edges.keys()) {
    if (onPath.has(origin)) continue;
    const path = [origin];
    const cursors = [0];
    onPath.set(origin, true);
    while (path.length > 0) {
      const depth = path.length - 1;
      const node = path[depth] ?? "";
      const cursor = cursors[depth] ?? 0;
      const next = edges.get(node)?.[cursor];
      cursors[depth] = cursor + 1;
      if (next === undefined) {
        onPath.set(node, false);
        path.pop();
        cursors.pop();
      } else if (onPath.get(next)) {
        return [...path.slice(path.indexOf(next)), next];
      } else if (!onPath.has(next)) {
        onPath.set(next, true);
        path.push(next);
        cursors.push(0);
      }
    }
  }
  return null;
}

export function describeCycle(cycle: readonly string[]): string {
  return (cycle.length > 12 ? [...cycle.slice(0, 10), "...", cycle[0]] : cycle).join(" -> ");
}

/** Everything that can be reached from the origins, which are left out, nearest first. */
export function reachable(edges: ReadonlyMap<string, readonly string[]>, origins: readonly string[]): string[] {
  const seen = new Set(origins);
  const count = seen.size;
  for (const node of seen) for (const next of edges.get(node) ?? []) seen.add(next);
  return [...seen].slice(count);
}
