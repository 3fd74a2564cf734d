/**
 * Every key of either side, in one order. Where both sides inserted at one place ours come first, for as long as
 * `precedes` says so.
 */
export function mergeOrder(
  base: readonly string[],
  ours: readonly string[],
  theirs: readonly string[],
  precedes: (ourKey: string) => boolean = () => true,
): string[] {
  const [inOurs, inTheirs] = [new Set(ours), new Set(theirs)];
  const shared = new Set(base.filter((key) => inOurs.has(key) && inTheirs.has(key)));
  const order = (keys: readonly string[]): string => keys.filter((key) => shared.has(key)).join("\n");
  if (order(ours) === order(base) && order(theirs) !== order(base)) return mergeOrder(base, theirs, ours, () => false);

  const inserted = new Map<string | null, string[]>();
  let anchor: string | null = null;
  for (const key of theirs) {
    if (inOurs.has(key)) anchor = key;
    else inserted.getOrInsert(anchor, []).push(key);
  }
  const runs: string[][] = [];
  let waiting = inserted.get(null) ?? [];
  for (const key of ours) {
    if (inTheirs.has(key) || !precedes(key)) {
      runs.push(waiting);
      waiting = inserted.get(key) ?? [];
    }
    runs.push([key]);
  }
  return [...runs.flat(), ...waiting];
}
