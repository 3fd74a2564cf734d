import { formatId, numberOf, prefixOf } from "../documents/ids.ts";
import { isGone, type Lineage } from "./lineages.ts";
import { otherSide, type Sides, type Version } from "./sides.ts";

/** Hands out the numbers after the highest of `ids`. */
export function freshIds(ids: Iterable<string>): (like: string) => string {
  const highest = new Map<string, number>();
  for (const id of ids) highest.set(prefixOf(id), Math.max(highest.get(prefixOf(id)) ?? 0, numberOf(id)));
  return (like) => {
    const number = (highest.get(prefixOf(like)) ?? 0) + 1;
    highest.set(prefixOf(like), number);
    return formatId(prefixOf(like), number);
  };
}

/**
 * Gives each lineage a number of its own. Where two want the same, the older keeps it, and then the `keeper` side's.
 * A number that a person or an earlier repair chose stands.
 */
export function assignNumbers(all: readonly Lineage[], { keeper, inferred }: Sides, used: Iterable<string>): void {
  const rank = (lineage: Lineage): number =>
    (lineage.current ? 0 : 3) + (!lineage[keeper] ? 2 : lineage.base || lineage[otherSide(keeper)] ? 0 : 1);
  const wishOf = ({ base, current, ...sides }: Lineage): string => {
    const ids = [sides[keeper], sides[otherSide(keeper)]].flatMap((item) => item?.id ?? []);
    if (current && !ids.includes(current.id)) return current.id;
    return ids.find((id) => id !== base?.id) ?? base?.id ?? "";
  };
  const isRound = (lineage: Lineage): boolean => !(lineage.ours ?? lineage.theirs)?.block;

  const standing = all.filter(({ ours, theirs }) => ours ?? theirs);
  // Where one version had an ID twice already, nothing here shows which of the two a citation means.
  const isInseparable = (a: Lineage, b: Lineage): boolean =>
    (["base", "ours", "theirs"] as const).some((version) => a[version] && a[version].id === b[version]?.id) &&
    !(inferred && Boolean(a.base) !== Boolean(b.base));
  const holders = new Map<string, Lineage>();
  const displaced = new Set<Lineage>();
  // Rounds are read in order, so one that is still as git left it ranks like any other.
  const order = (lineage: Lineage): number => (isRound(lineage) ? rank(lineage) % 3 : rank(lineage));
  for (const lineage of standing.toSorted((a, b) => order(a) - order(b))) {
    lineage.id = wishOf(lineage);
    const holder = holders.get(lineage.id);
    if (!holder) holders.set(lineage.id, lineage);
    else if (!isInseparable(holder, lineage)) displaced.add(lineage);
  }

  // The last round decides, so a side's rounds stay in their order: those after a displaced one move along with it.
  const firstRounds = [...displaced].filter(isRound);
  const follows = (lineage: Lineage, first: Lineage): boolean =>
    prefixOf(lineage.id) === prefixOf(first.id) &&
    numberOf(lineage.id) > numberOf(first.id) &&
    order(lineage) === order(first);
  const followers = standing.filter((lineage) => firstRounds.some((first) => follows(lineage, first)));
  const moving = new Set([...displaced, ...followers]);
  const staying = standing.filter((lineage) => !moving.has(lineage)).map(({ id }) => id);
  const freed = new Set(followers.map(({ id }) => id));
  const fresh = freshIds([...[...used].filter((id) => !freed.has(id)), ...staying]);
  const inTurn = (a: Lineage, b: Lineage): number =>
    Number(isGone(a)) - Number(isGone(b)) || numberOf(a.id) - numberOf(b.id);
  for (const lineage of [...moving].sort(inTurn)) lineage.id = fresh(lineage.id);
}

/** What each ID of one version becomes. An ID that the version itself has twice means the newer one if `newest`. */
export function renames(all: readonly Lineage[], version: Version, newest: boolean): Map<string, string> {
  const holders = Map.groupBy(all, (lineage) => lineage[version]?.id);
  const map = new Map<string, string>();
  for (const [id, lineages] of holders) {
    const candidates = newest && lineages.length > 1 ? lineages.filter(({ base }) => !base) : lineages;
    const [only] = candidates;
    if (id !== undefined && only && candidates.length === 1 && only.id !== id) map.set(id, only.id);
  }
  return map;
}
