import { hasMarkers, linesOf } from "./conflicts.ts";
import { type Block, blocksByKey, blockText, type Outline, type Part, partsByName } from "./outline.ts";

/** Fields that every entry of a kind is written with, and that nobody removes. */
const STANDARD = ["status", "progress", "exit"];

/**
 * Git leaves the lines that two new entries have in common outside the conflict, so deleting the markers gives one
 * entry's fields to another. This puts such entries together as they are in `merged`, and keeps what a person wrote.
 */
export function rejoinTornEntries(
  current: Outline,
  merged: Outline,
  sides: readonly Outline[],
  base: Outline | undefined,
): Outline {
  const [originals, older] = [blocksByKey(merged), blocksByKey(base)];
  const used = lineCounts(current);
  const holders = Map.groupBy(current, ({ entry }) => entry?.id);
  const isTorn = (block: Block): boolean => {
    const [parts, twins] = [partsByName(block), holders.get(block.entry?.id)?.length ?? 0];
    const isLost = ([name, text]: Part): boolean =>
      !parts.has(name) && (STANDARD.includes(name) || (twins > 1 && linesOf(text).some((line) => used.has(line))));
    return block.label !== undefined && (originals.get(block.key)?.parts.some(isLost) ?? false);
  };
  if (!current.some(isTorn)) return current;

  const spare = lineCounts([merged, ...sides].flat());
  return current.map((block) => {
    const original = originals.get(block.key);
    if (!original?.label || hasMarkers(blockText(original)) || (older.has(block.key) && !isTorn(block))) return block;
    const own = new Set(blockLines(original));
    // Moving lines about never makes more of them.
    const isWritten = (line: string): boolean => !own.has(line) && (used.get(line) ?? 0) > (spare.get(line) ?? 0);
    const written = block.parts.filter(([, text]) => linesOf(text).some(isWritten));
    return { ...block, gap: block.gap || original.gap, parts: overlay(original.parts, written, partsByName(block)) };
  });
}

/** A written part replaces the original one of its name, unless that one is still there beside it. */
function overlay(original: readonly Part[], written: readonly Part[], present: ReadonlyMap<string, string>): Part[] {
  const unplaced = [...written];
  const parts = original.map((part) => {
    const index = present.get(part[0])?.includes(part[1]) ? -1 : unplaced.findIndex(([name]) => name === part[0]);
    return (index === -1 ? undefined : unplaced.splice(index, 1)[0]) ?? part;
  });
  return [...parts, ...unplaced];
}

const blockLines = ({ parts }: Block): string[] => parts.flatMap(([, text]) => linesOf(text));

/** In how many different blocks each line stands. */
function lineCounts(blocks: Outline): Map<string, number> {
  const counts = new Map<string, number>();
  for (const versions of Map.groupBy(blocks, ({ key }) => key).values()) {
    for (const line of new Set(versions.flatMap(blockLines))) {
      if (line.trim() !== "") counts.set(line, (counts.get(line) ?? 0) + 1);
    }
  }
  return counts;
}
