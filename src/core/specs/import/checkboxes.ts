import type { Section } from "../../documents/document.ts";
import { itemsOf, itemText, type Line, labelled, type Markdown } from "./markdown.ts";
import type { SourceGroup } from "./model.ts";

const BOX = /^(\s*)(?:[-*+\u2022\u2013]|\d+[.)])\s*\[([xX]|[^\p{L}\p{N}\]]|)\](?![(:])(\\?\*)?\s*(.*)$/u;

export interface Checkbox {
  /** What follows the box on its line. */
  readonly text: string;
  readonly done: boolean;
  readonly optional: boolean;
  readonly details: readonly Line[];
  readonly detailText: string;
  /** The second-level heading that it stands under. */
  readonly group: SourceGroup | null;
}

/** Any bullet and any indent counts. Only an `x` means done, and a tag such as `[P]` is no box. */
export function checkboxes(tasks: Markdown | null): Checkbox[] {
  if (!tasks) return [];
  const headings = tasks.sections.filter(({ level }) => level === 2);
  const groups = new Map<Section, SourceGroup>();
  const groupOf = (section: Section): SourceGroup => ({
    title: section.title,
    exit: labelled(tasks.under(section), /^checkpoint$/i).filter(Boolean),
  });
  let at = -1;
  return itemsOf(tasks.lines, BOX).map((item) => {
    while ((headings[at + 1]?.start ?? Number.POSITIVE_INFINITY) < item.start) at++;
    const [heading, [, , mark, star, text = ""]] = [headings[at], item.match];
    return {
      text,
      done: mark?.toLowerCase() === "x",
      optional: star !== undefined,
      details: item.rest,
      detailText: itemText(item).slice(text.length).trim(),
      group: heading ? groups.getOrInsertComputed(heading, groupOf) : null,
    };
  });
}

/** `2.1` and the rest, from `2.1 Text`, `2.1. Text` or `2.1* Text`. */
export function numbered(text: string): { number: string | null; starred: boolean; rest: string } {
  const [, number = null, star, rest = text] = /^(\d+(?:\.\d+[a-z]?)*)\.?(\\?\*)?\s+(.*)$/.exec(text) ?? [];
  return { number, starred: star !== undefined, rest };
}

const MAX_RANGE = 500;

/** Each number in a list such as `3, 5-7`, given a pattern whose groups are the first and the optional last. */
export function numbersIn(text: string, pattern: RegExp): number[] {
  const all = Array.from(text.matchAll(pattern), ([, first, last = first]) => {
    const [from, to] = [Number(first), Number(last)];
    return to < from || to - from > MAX_RANGE
      ? [from, to]
      : Array.from({ length: to - from + 1 }, (_, step) => from + step);
  });
  return [...new Set(all.flat())];
}
