import { hasMarkers, linesOf } from "./conflicts.ts";
import { type Block, blocksByKey, blockText, type Outline, type Part, partsByName } from "./outline.ts";
import type { FileVersions } from "./sides.ts";

/** Fields that every entry of a kind is written with, and that nobody removes. */
const STANDARD = ["status", "progress", "exit"];

/**
 * Git leaves the lines that two new entries have in common outside the conflict, so deleting the markers gives one
 * entry's fields to another. This puts such entries together as they are in `merged`, and keeps what a person wrote.
 * `asMerged` says that the file has not changed since the merge was made.
 */
export function rejoinTornEntries(current: Outline, merged: Outline, file: FileVersions, asMerged: boolean): Outline {
  const [originals, older] = [blocksByKey(merged), blocksByKey(file.base)];
  const ids = current.flatMap(({ entry }) => entry?.id ?? []);
  // Once commands have run on a file, a line that left one entry and appeared in another is no accident.
  const mayHaveStrays = asMerged || new Set(ids).size < ids.length;
  const hosts = current.filter(({ key, label }) => mayHaveStrays && label && originals.has(key) && !older.has(key));
  const strays = new Set(hosts.flatMap((block) => linesOnlyIn(block, originals.get(block.key))));
  const isTorn = (block: Block): boolean => {
    const original = block.label === undefined ? undefined : originals.get(block.key);
    if (!original || Bun.deepEquals(original.parts, block.parts)) return false;
    const parts = partsByName(block);
    const hasDoubles =
      !older.has(block.key) && ids.indexOf(block.entry?.id ?? "") !== ids.lastIndexOf(block.entry?.id ?? "");
    const isShared = (text: string): boolean =>
      hasDoubles && hosts.some((host) => host.parts.some(([, other]) => other === text));
    const isRepeated = (name: string): boolean => block.parts.filter(([other]) => other === name).length > 1;
    return (
      (mayHaveStrays && STANDARD.some(isRepeated)) ||
      original.parts.some(([name, text]) => !parts.has(name) && (STANDARD.includes(name) || isShared(text))) ||
      linesOnlyIn(original, block).some((line) => strays.has(line))
    );
  };
  if (!current.some(isTorn)) return current;

  const used = lineCounts(current);
  const spare = lineCounts([merged, file.ours ?? [], file.theirs ?? []].flat());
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

function linesOnlyIn(block: Block, other: Block | undefined): string[] {
  const known = new Set(other && blockLines(other));
  return blockLines(block).filter((line) => line.trim() !== "" && !known.has(line));
}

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
