import { prefixOf } from "../documents/ids.ts";
import type { Renumbering } from "../ledger/ledger.ts";
import type { Item } from "./items.ts";

interface Pass {
  readonly key: (item: Item) => string;
  readonly sameId: boolean;
  /** It rests on the number more than on the text. */
  readonly isWeak?: boolean;
}

const wording = ({ title, detail }: Item): string => `${title}\0${detail}`;

/** The surest likeness first. */
const PASSES: readonly Pass[] = [
  ...[(item: Item) => item.print, wording, (item: Item) => item.title].flatMap((key) => [
    { key, sameId: true },
    { key, sameId: false },
  ]),
  { key: (item) => item.detail, sameId: true, isWeak: true },
  { key: () => "", sameId: true, isWeak: true },
];

export interface PairingOptions<Owner> {
  /** What an earlier version is a version of. Each owner is paired once. */
  readonly ownerOf: (earlier: Item) => Owner | undefined;
  /** The renumberings that happened in between. */
  readonly renumberings: readonly Renumbering[];
  /** Whether likeness alone may show that it has another number now. */
  readonly mayHaveMoved: (earlier: Item) => boolean;
  /** The IDs that the later version may have given out by itself. */
  readonly unshared?: ReadonlySet<string>;
}

/** Finds which earlier item each later one is a version of, although its text or its number may have changed. */
export function pairItems<Owner>(
  earlier: readonly Item[],
  later: readonly Item[],
  { ownerOf, renumberings, mayHaveMoved, unshared }: PairingOptions<Owner>,
): Map<Item, Owner> {
  const pairs = new Map<Item, Owner>();
  const taken = new Set<Owner>();
  let [owners, unpaired] = [earlier, later];
  const pair = <Key>(keyOfEarlier: (item: Item) => Key | null, keyOfLater: (item: Item) => Key): void => {
    if (unpaired.length === 0 || owners.length === 0) return;
    const waiting = Map.groupBy(unpaired.toReversed(), keyOfLater);
    owners = owners.filter((item) => {
      const owner = ownerOf(item);
      if (owner === undefined || taken.has(owner)) return false;
      const key = keyOfEarlier(item);
      const match = key === null ? undefined : waiting.get(key)?.pop();
      if (!match) return true;
      pairs.set(match, owner);
      taken.add(owner);
      return false;
    });
    unpaired = unpaired.filter((item) => !pairs.has(item));
  };

  for (const [index, { key, sameId, isWeak }] of PASSES.entries()) {
    // Only an item that is just where and what it was outranks the ledger's word.
    if (index === 1 && renumberings.length > 0)
      pair(
        (item) => recordedId(item, renumberings),
        ({ id }) => id,
      );
    const keyOf = (item: Item): string => `${sameId ? item.id : prefixOf(item.id)}\0${key(item)}`;
    const applies = (item: Item): boolean => (isWeak ? !unshared?.has(item.id) : sameId || mayHaveMoved(item));
    pair((item) => (applies(item) ? keyOf(item) : null), keyOf);
  }
  return pairs;
}

/** The number that the ledger says this very item was given, if any. */
function recordedId({ id, print }: Item, renumberings: readonly Renumbering[]): string | null {
  let now = id;
  for (const { map, prints } of renumberings) if (prints?.[now] === print) now = map[now] ?? now;
  return now === id ? null : now;
}
