import type { Traced } from "./entries.ts";

export function byIdOf<Item extends Traced>(items: readonly Item[]): Map<string, Item> {
  const byId = new Map<string, Item>();
  for (const item of items) byId.set(item.id, item);
  return byId;
}

export function standingEntries<Item extends Traced>(items: readonly Item[]): (id: string) => Item | null {
  const byId = byIdOf(items);
  return followSupersession((id) => byId.get(id));
}

/** Follows `superseded by` to the entry that stands today. Null if the chain is broken or circular. */
export function followSupersession<Item extends Traced>(
  find: (id: string) => Item | undefined,
): (id: string) => Item | null {
  const ends = new Map<string, Item | null>();
  return (id) => {
    let item = find(id);
    if (!item || item.active) return item ?? null;
    const walked = new Set<string>();
    while (item && !item.active && !walked.has(item.id) && !ends.has(item.id)) {
      walked.add(item.id);
      item = find(item.supersededBy ?? "");
    }
    const end = item?.active ? item : (ends.get(item?.id ?? "") ?? null);
    for (const step of walked) ends.set(step, end);
    return end;
  };
}
