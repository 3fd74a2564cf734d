import { hasMarkers, mergeLines, wholeConflict } from "./conflicts.ts";
import { mergeOrder } from "./merge-order.ts";
import { mergePart, sameText } from "./merge-rules.ts";
import {
  type Block,
  blocksByKey,
  blockText,
  type Outline,
  outlineText,
  type Part,
  PROSE,
  partsByName,
} from "./outline.ts";

/** Merges block by block, and part by part within a block. With `theirsFirst`, their new entries go before ours. */
export function mergeOutlines(base: Outline | undefined, ours: Outline, theirs: Outline, theirsFirst = false): Outline {
  // A file that one side emptied is more likely an accident than the deletion of each of its entries.
  const isEmpty = (outline: Outline): boolean => outline.every((block) => blockText(block) === "");
  if (base && !isEmpty(base) && isEmpty(ours) !== isEmpty(theirs)) {
    const text = mergeLines(outlineText(base), outlineText(ours), outlineText(theirs));
    return [{ key: PROSE, parts: [[PROSE, text]], gap: "" }];
  }
  const renamed = new Map([ours, theirs].flatMap((side) => renamedSections(base ?? [], side)));
  const index = (outline: Outline = []): Map<string, Block> =>
    blocksByKey(
      outline.map((block) => (renamed.has(block.key) ? { ...block, key: renamed.get(block.key) ?? "" } : block)),
    );
  const [old, a, b] = [index(base), index(ours), index(theirs)];
  const precedes = (key: string): boolean => !theirsFirst && a.get(key)?.label !== undefined;
  return mergeOrder([...old.keys()], [...a.keys()], [...b.keys()], precedes).flatMap(
    (key) => mergeBlock(old.get(key), a.get(key), b.get(key)) ?? [],
  );
}

/** The old and new key of each heading that is gone, where a new one stands in its place. */
function renamedSections(base: Outline, side: Outline): [string, string][] {
  const sections = (outline: Outline): string[] => outline.flatMap(({ key, label }) => (label ? [] : key));
  const [before, after] = [sections(base), sections(side)];
  return before.flatMap((key, index): [string, string][] => {
    const successor = after[after.indexOf(before[index - 1] ?? "") + 1];
    return successor && !after.includes(key) && !before.includes(successor) ? [[key, successor]] : [];
  });
}

/** Whether the merge put markers in, as opposed to finding them in a code fence. */
export function isConflicted(merged: string, ...sources: readonly string[]): boolean {
  const count = (text: string): number => text.split("\n<<<<<<<").length;
  return hasMarkers(merged) && count(`\n${merged}`) > Math.max(1, ...sources.map(count));
}

function sameBlock(a: Block, b: Block): boolean {
  if (a.parts === b.parts) return true;
  return a.parts.length === b.parts.length && a.parts.every(([, text], index) => sameText(text, b.parts[index]?.[1]));
}

function mergeBlock(base: Block | undefined, ours: Block | undefined, theirs: Block | undefined): Block | undefined {
  if (!ours || !theirs) {
    const only = ours ?? theirs;
    if (!base || !only) return only;
    if (sameBlock(base, only)) return undefined;
    const text = wholeConflict(ours ? blockText(ours) : "", theirs ? blockText(theirs) : "");
    return { ...only, parts: [[PROSE, text]] };
  }
  const gap = base && ours.gap === base.gap ? theirs.gap : ours.gap;
  if (sameBlock(ours, theirs) || (base && sameBlock(base, theirs))) return { ...ours, gap };
  if (base && sameBlock(base, ours)) return { ...theirs, gap };
  const [old, a, b] = [partsByName(base), partsByName(ours), partsByName(theirs)];
  const parts = mergeOrder([...old.keys()], [...a.keys()], [...b.keys()]).map(
    (name): Part => [name, mergePart(name, old.get(name), a.get(name), b.get(name))],
  );
  return { ...ours, gap, parts: parts.filter(([, text]) => text !== "") };
}
