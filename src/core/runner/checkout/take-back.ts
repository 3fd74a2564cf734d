import { diffComm } from "node-diff3";
import { linesOf, mergeLines } from "../../merging/conflicts.ts";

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

/** `later`, less the changes that led from `original` to `edited`. */
export function takeBack(original: string, edited: string, later: string): string {
  return mergeLines(edited, later, original, settle);
}
