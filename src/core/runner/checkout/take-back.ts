import { diffComm } from "node-diff3";
import { attempt, SpecfloError } from "../../errors.ts";
import { linesOf, mergeLines } from "../../merging/conflicts.ts";
import { roleByName } from "../../merging/layout.ts";
import { mergeOrder } from "../../merging/merge-order.ts";
import { type Block, blocksByKey, blockText, outlineOf, outlineText, PROSE } from "../../merging/outline.ts";

const labelOf = (line: string): string => line.split(":", 1)[0] ?? "";

/** Where both changed the same lines, the person's additions stay, and a field that both rewrote is the person's. */
function settle(edited: string, later: string, original: string): string {
  const changes = diffComm(linesOf(edited), linesOf(later));
  const removed = new Set(changes.flatMap((change) => change.buffer1 ?? []));
  const added = changes.flatMap((change) => change.buffer2 ?? []);
  const [untouched, rewritten] = [new Set(linesOf(edited)), new Set(added.map(labelOf))];
  const stays = (line: string): boolean => (untouched.has(line) ? !removed.has(line) : !rewritten.has(labelOf(line)));
  return [...linesOf(original).filter(stays), ...added].join("");
}

/** An entry that the agent added is the person's once they have changed it, and stays whole. */
function takeBackBlock(original?: Block, edited?: Block, later?: Block): Block | undefined {
  if (!edited) return later ?? original;
  if (!later) return undefined;
  if (!original) return blockText(later) === blockText(edited) ? undefined : later;
  const text = mergeLines(blockText(edited), blockText(later), blockText(original), settle);
  return { key: later.key, parts: [[PROSE, text]], gap: later.gap === edited.gap ? original.gap : later.gap };
}

/** `later`, less the changes that led from `original` to `edited`. Markdown goes entry by entry, so no line changes hands. */
export function takeBack(path: string, original: string, edited: string, later: string): string {
  const blocksOf = (text: string): Map<string, Block> =>
    blocksByKey(outlineOf(roleByName(path) ?? "living", text, path));
  const blocks =
    path.endsWith(".md") && attempt(() => [blocksOf(original), blocksOf(edited), blocksOf(later)] as const);
  if (!blocks || blocks instanceof SpecfloError) return mergeLines(edited, later, original, settle);
  const [old, agents, persons] = blocks;
  const keys = mergeOrder([...agents.keys()], [...old.keys()], [...persons.keys()]);
  return outlineText(keys.flatMap((key) => takeBackBlock(old.get(key), agents.get(key), persons.get(key)) ?? []));
}
