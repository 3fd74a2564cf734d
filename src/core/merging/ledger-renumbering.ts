import type { LedgerEvent } from "../ledger/events.ts";
import { type RenumberingBody, subjectsOf } from "../ledger/ledger.ts";
import type { Scope } from "./scope.ts";
import { otherSide, SIDES, type Sides, type Versions } from "./sides.ts";
import type { Renames } from "./translate.ts";

/**
 * The events to append so that each event of either side names what it named there. `announce` records a side's new
 * numbers even if no event uses them, because a later merge of the same branch goes by that record.
 */
export function renumberingEvents(scope: Scope, commits: Sides["commits"], announce: boolean): RenumberingBody[] {
  const {
    lineages,
    events: { current },
  } = scope;
  const now = new Map(current.map((event) => [event.key, subjectsOf(event)]));
  return SIDES.flatMap((side) => {
    const [commit, events, renames] = [commits[side], scope.events[side], scope.renames[side]];
    const elsewhere = new Map(scope.events[otherSide(side)].map((event) => [event.key, subjectsOf(event)]));
    const keys: string[] = [];
    const corrections = new Map<string, { map: Record<string, string>; keys: string[] }>();
    for (const event of events) {
      const ids = now.get(event.key);
      now.delete(event.key);
      const wanted = subjectsOf(event).map((id) => renames.get(id) ?? id);
      // An event that this merge has no bearing on may have been renumbered by the repair of another.
      const isAtStake = [wanted, elsewhere.get(event.key) ?? wanted].some(
        (other) => !Bun.deepEquals(other, subjectsOf(event)),
      );
      if (!ids || !isAtStake || Bun.deepEquals(ids, wanted)) continue;
      if (ids.every((id, index) => (renames.get(id) ?? id) === wanted[index])) keys.push(event.key);
      else {
        // Each side has renumbered this event in its own way, and the merged ledger holds both.
        const map = Object.fromEntries(ids.map((id, index) => [id, wanted[index] ?? id]));
        corrections.getOrInsert(JSON.stringify(map), { map, keys: [] }).keys.push(event.key);
      }
    }
    const moved = lineages.flatMap(({ id, [side]: item }) => (item && renames.get(item.id) === id ? [item] : []));
    const prints = Object.fromEntries(moved.map(({ id, print }) => [id, print]));
    const isDue = keys.length > 0 || (announce && moved.length > 0 && !isRecorded(current, commit));
    const main = isDue ? [{ map: Object.fromEntries(renames), keys, prints, commit }] : [];
    return [...main, ...corrections.values()].map((body) => ({ event: "renumber" as const, ...body }));
  });
}

/** For a project that only followed numbers from outside it, as a living spec's. Without a record it would again. */
export function outsideRenumberings(renames: Versions<Renames>, commits: Sides["commits"]): RenumberingBody[] {
  return SIDES.filter((side) => renames[side].size > 0).map((side) => ({
    event: "renumber",
    map: Object.fromEntries([...renames[side]].filter(([id]) => id.includes("-"))),
    keys: [],
    commit: commits[side],
  }));
}

/** Whether the side that ends at `commit` was renumbered before. */
export function isRecorded(events: readonly LedgerEvent[], commit: string | undefined): boolean {
  return (
    commit !== undefined &&
    events.some((event) => event.event === "renumber" && "commit" in event && event.commit === commit)
  );
}
