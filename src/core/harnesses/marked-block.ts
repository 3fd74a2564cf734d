import { InertBlocks } from "../documents/inert-blocks.ts";
import { BOM, eolOf, lineAt, withEol } from "../documents/lines.ts";
import { unreadable } from "../errors.ts";

/** The lines that fence specflo's part of a file that is the user's. */
export interface Markers {
  readonly begin: string;
  readonly end: string;
  /** In markdown, a marker inside a code fence is an example of one. */
  readonly markdown?: boolean;
}

export interface Block {
  readonly start: number;
  /** Past the line break of the end marker. */
  readonly end: number;
}

export function findBlock(text: string, markers: Markers, file: string): Block | null {
  const searched = markers.markdown ? withFencesBlanked(text) : text;
  const [begins, ends] = [markers.begin, markers.end].map((marker) => [
    ...searched.matchAll(new RegExp(`(?<=^${BOM}|(?<![^\\n]))[ \\t]*${RegExp.escape(marker)}[ \\t]*(\\r?\\n|$)`, "gi")),
  ]);
  const [[begin, secondBegin], [end, secondEnd]] = [begins ?? [], ends ?? []];
  if (!begin && !end) return null;
  if (begin && end && begin.index < end.index && !secondBegin && !secondEnd) {
    return { start: begin.index, end: end.index + end[0].length };
  }
  const stray = secondBegin ?? secondEnd ?? end ?? begin;
  const cause = `specflo's block needs one "${markers.begin}" and then one "${markers.end}". Correct it by hand.`;
  throw unreadable(file, lineAt(text, stray?.index ?? 0), cause);
}

/** Every offset stays. A fence that is never closed is taken for text. */
function withFencesBlanked(text: string): string {
  const blocks = new InertBlocks(text);
  let [blanked, from] = ["", 0];
  for (const { index } of text.matchAll(new RegExp(`(?<=^${BOM}|(?<![^\\n]))[ \\t]*(?:\`\`\`|~~~)`, "g"))) {
    const end = index < from ? null : blocks.endOf(index, false);
    if (end === null) continue;
    blanked += text.slice(from, index) + "\n".repeat(end - index);
    from = end;
  }
  return blanked + text.slice(from);
}

/** Rewrites the block where it stands. A new one goes at `offset`, or else at the end, after a blank line. */
export function withBlock(text: string, markers: Markers, body: string, file: string, offset?: number): string {
  const eol = eolOf(text);
  const block = withEol(`${markers.begin}\n${body}\n${markers.end}\n`, eol);
  const found = findBlock(text, markers, file);
  if (found) {
    const same = wordsOf(text.slice(found.start, found.end)) === wordsOf(block);
    return same ? text : text.slice(0, found.start) + block + text.slice(found.end);
  }
  if (offset !== undefined) return text.slice(0, offset) + block + text.slice(offset);
  return text + (text === "" ? "" : eol.repeat(text.endsWith("\n") ? 1 : 2)) + block;
}

/** Takes the block out, with the blank line before it if it ends the file. */
export function withoutBlock(text: string, markers: Markers, file: string): string {
  const found = findBlock(text, markers, file);
  if (!found) return text;
  const [head, tail] = [text.slice(0, found.start), text.slice(found.end)];
  return tail === "" ? head.replace(/(?<=\n)\r?\n$/, "") : head + tail;
}

/** A formatter that wraps or spaces the block anew has not changed it. */
function wordsOf(text: string): string {
  return text.trim().split(/\s+/).join(" ");
}
