// What a repair tells the user.
import { posix } from "node:path";
import { numberOf, prefixOf } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import type { Item } from "./items.ts";
import { isGone } from "./lineages.ts";
import { PROSE, partsByName } from "./outline.ts";
import { displayId, referencesIn } from "./references.ts";
import type { Scope } from "./scope.ts";
import { SIDES, type Versions } from "./sides.ts";
import type { Renames } from "./translate.ts";

export interface Move {
  readonly scope: string;
  readonly from: string;
  readonly to: string;
  readonly title: string;
}

/** Something that needs a person. */
export interface Issue {
  readonly path: string;
  /** The line that it is about, as it stands in the file. */
  readonly near?: string;
  readonly message: string;
}

export function movesOf({ name, lineages }: Scope): Move[] {
  return lineages.flatMap((lineage) => {
    const item = SIDES.map((side) => lineage[side]).findLast((version) => version && version.id !== lineage.id);
    if (!item || isGone(lineage)) return [];
    return { scope: name, from: displayId(item.id), to: displayId(lineage.id), title: item.block?.entry?.title ?? "" };
  });
}

/**
 * A person who settled a conflict by taking one side has left out an entry, and other files may cite it. So has one who
 * picked a commit without the one before it, which matters if the commit changes it or the `mended` texts cite it.
 */
export function missingEntries({ lineages, untouched }: Scope, mended: readonly string[]): Issue[] {
  return lineages.flatMap((lineage) => {
    const { id, base, ours, theirs, current } = lineage;
    const item = ours ?? theirs;
    if (current || !item?.block?.entry || item.id === id) return [];
    const name = `${item.id} (${firstLine(item.block.entry.title, 80)})`;
    if (!base) {
      const remedy = `What cited it now cites ${id}: add it as ${id}, or remove those citations.`;
      return untouched.has(item.path)
        ? []
        : { path: item.path, message: `one branch's ${name} was left out of the merge. ${remedy}` };
    }
    const isCited = mended.some((text) => text.includes(id) && referencesIn(PROSE, text).has(id));
    if (!isGone(lineage) || !(isCited || !Bun.deepEquals(base.block?.parts, item.block.parts))) return [];
    const remedy = `It is ${id} here. Pick the commit that added it first, or do without what cites or changes it.`;
    return { path: item.path, message: `the other branch's ${name} was left out. ${remedy}` };
  });
}

/** Only the last round counts, so one side's approval may have come to stand after the other's objection. */
export function overruledRounds({ lineages }: Scope): Issue[] {
  const verdictOf = (item: Item): string => partsByName(item.outline[0]).get("verdict") ?? "";
  const added = lineages.flatMap(({ id, base, ours, theirs }) => {
    const item = ours ?? theirs;
    return item && !item.block && !base ? { id, item, side: `${prefixOf(id)} ${Boolean(ours)}` } : [];
  });
  const lastOfEachSide = [
    ...new Map(added.sort((a, b) => numberOf(a.id) - numberOf(b.id)).map((round) => [round.side, round])).values(),
  ];
  return lastOfEachSide.flatMap(({ id, item }) => {
    const later = lastOfEachSide.find(
      (other) => prefixOf(other.id) === prefixOf(id) && numberOf(other.id) > numberOf(id),
    );
    if (!later || !verdictOf(item).includes("changes") || verdictOf(later.item).includes("changes")) return [];
    const message = `${displayId(id)} asked for changes, and the other branch's ${displayId(later.id)} now follows it. Review the merged work in a new round.`;
    return { path: posix.dirname(item.path), message };
  });
}

export function describeDoubt(id: string, renames: Versions<Renames>): string {
  const [ours, theirs] = SIDES.map((side) => displayId(renames[side].get(id) ?? id));
  return `cannot tell which ${displayId(id)} this line means: ours is now ${ours}, and theirs ${theirs}. Correct it if need be.`;
}
