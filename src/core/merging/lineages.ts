import { prefixOf } from "../documents/ids.ts";
import type { Renumbering } from "../ledger/ledger.ts";
import { ANY_ID, type Item } from "./items.ts";
import { pairItems } from "./pairing.ts";
import { eachVersion, otherSide, SIDES, type Side, type Version, type Versions } from "./sides.ts";

/** One entry or round, whatever number it has in each version. */
export type Lineage = { [Name in Version | "current"]?: Item } & {
  readonly key: string;
  /** The number that it ends up with. */
  id: string;
};

/** One version of a scope. */
export interface Contents {
  readonly items: readonly Item[];
  /** Null where there is no ledger to say what was renumbered. */
  readonly renumberings: readonly Renumbering[] | null;
}

export interface Lineages {
  readonly all: readonly Lineage[];
  readonly of: Map<Item, Lineage>;
}

/** Tells which items of the two sides and their base are the same thing. Ours may never have had the `unshared` IDs. */
export function traceLineages(contents: Versions<Contents>, unshared?: ReadonlySet<string>): Lineages {
  const all: Lineage[] = [];
  const of = new Map<Item, Lineage>();
  const byId = eachVersion(() => new Map<string, Lineage>());
  const enter = (version: Version, item: Item, known?: Lineage): void => {
    const lineage: Lineage = known ?? { key: `@${all.length}`, id: item.id };
    if (!known) all.push(lineage);
    lineage[version] = item;
    of.set(item, lineage);
    byId[version].set(item.id, lineage);
  };
  for (const item of contents.base.items) enter("base", item);
  for (const side of SIDES) {
    const pairs = descendants(contents.base, contents[side], of, side === "ours" ? unshared : undefined);
    pairs.forEach((lineage, item) => void enter(side, item, lineage));
  }

  // A cherry-pick or a squash leaves one item new on both sides. Its links tell it from one that is merely worded alike,
  // so the artifacts that are linked to come first.
  const identity = (side: Side, { id, wording, from }: Item): string =>
    [prefixOf(id), wording, ...from].join("\0").replace(ANY_ID, (cited) => byId[side].get(cited)?.key ?? cited);
  const stages = [(id: string) => id.startsWith("D-"), (id: string) => id.startsWith("REQ-"), () => true];
  const fresh = eachVersion((version) => contents[version].items.filter((item) => !of.has(item)));
  for (const inStage of stages) {
    const added = (side: Side): Item[] => fresh[side].filter((item) => !of.has(item) && inStage(item.id));
    const [ours, theirs] = [added("ours"), added("theirs").map((item) => [item, identity("theirs", item)] as const)];
    const twins = Map.groupBy(ours.toReversed(), (item) => identity("ours", item));
    for (const item of ours) enter("ours", item);
    for (const [item, key] of theirs) {
      const twin = twins.get(key)?.pop();
      enter("theirs", item, twin && of.get(twin));
    }
  }
  return { all, of };
}

function descendants(
  base: Contents,
  side: Contents,
  of: ReadonlyMap<Item, Lineage>,
  unshared?: ReadonlySet<string>,
): Map<Item, Lineage> {
  const known = new Set(base.renumberings?.map(({ key }) => key));
  const renumberings = side.renumberings?.filter(({ key }) => !known.has(key)) ?? [];
  const holders = new Map(side.items.map((item) => [item.id, item]));
  // With nothing in the ledger, a number moved only if something quite different has it now: a person renumbered.
  const mayHaveMoved = ({ id, title, detail }: Item): boolean =>
    side.renumberings === null ||
    renumberings.some(({ map }) => id in map) ||
    (holders.get(id)?.title !== title && (detail === "" || holders.get(id)?.detail !== detail));
  return pairItems(base.items, side.items, { ownerOf: (item) => of.get(item), renumberings, mayHaveMoved, unshared });
}

/** Finds the lineages of what the files hold now. A file with conflict markers is read twice, once for each side. */
export function recognize({ all, of }: Lineages, current: Contents, keeper: Side): void {
  const earlier = [keeper, otherSide(keeper)].flatMap((side) => all.flatMap((lineage) => lineage[side] ?? []));
  const isContested = contestedIds(all);
  const pairs = pairItems(earlier, current.items, {
    ownerOf: (item) => of.get(item),
    renumberings: current.renumberings ?? [],
    mayHaveMoved: ({ id }) => isContested.has(id),
  });
  for (const [item, lineage] of pairs) {
    lineage.current ??= item;
    of.set(item, lineage);
  }
}

/** Whether two versions have it under different numbers. */
export function hasMoved({ base, ours, theirs }: Lineage): boolean {
  const id = (base ?? ours)?.id;
  return id !== undefined && ((ours?.id ?? id) !== id || (theirs?.id ?? id) !== id);
}

/** Whether the merge does without it, because one side deleted it or never had it. */
export const isGone = ({ base, ours, theirs, current }: Lineage): boolean =>
  Boolean(base) && !(ours && theirs) && !current;

/** The IDs that stand for more than one thing, or for a thing with more than one ID. */
export function contestedIds(all: readonly Lineage[]): Set<string> {
  const held = new Set<string>();
  const contested = new Set<string>();
  for (const lineage of all) {
    const moved = hasMoved(lineage);
    const { base, ours, theirs } = lineage;
    for (const item of moved ? [base, ours, theirs] : [base ?? ours ?? theirs]) {
      if (!item) continue;
      if (moved || held.has(item.id)) contested.add(item.id);
      held.add(item.id);
    }
  }
  return contested;
}
