import { diff3Merge } from "node-diff3";

const HUNK = /^<{7}(?: .*)?\n([\s\S]*?)(?:^\|{7}(?: .*)?\n[\s\S]*?)?^={7}\n([\s\S]*?)^>{7}(?: .*)?(?:\n|$(?![\s\S]))/gm;
const MARKER = /^(?:<{7}|>{7})(?: |$)/m;

export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const hasMarkers = (text: string): boolean => MARKER.test(text);

export const isMarker = (line: string): boolean => /^(?:<{7}|\|{7}|={7}|>{7})(?: |\r?$)/m.test(line);

/** The text with every conflict settled for us, and for them. */
export function splitConflicts(text: string): [ours: string, theirs: string] {
  return [text.replace(HUNK, "$1"), text.replace(HUNK, "$2")];
}

/** What to put in place of lines that the two sides changed differently, or null to leave a conflict. */
export type Settle = (base: string, ours: string, theirs: string) => string | null;

/** Merges line by line, as git does. */
export function mergeLines(base: string, ours: string, theirs: string, settle: Settle = () => null): string {
  const regions = diff3Merge(linesOf(ours), linesOf(base), linesOf(theirs)).map(({ ok, conflict }) => {
    if (!conflict) return ok.join("");
    const old = conflict.o.join("");
    return aroundDifference(conflict.a, conflict.b, (a, b) =>
      old === "" && (a === "" || b === "") ? a + b : (settle(old, a, b) ?? marked(a, b)),
    );
  });
  return regions.join("");
}

/** One conflict over all that differs. */
export function wholeConflict(ours: string, theirs: string): string {
  return aroundDifference(linesOf(ours), linesOf(theirs), marked);
}

/** Whether `text` is such a conflict less its markers, and so repeats entries that both sides have. That settles nothing. */
export function isDoubled(text: string, ours = "", theirs = ""): boolean {
  const titles = text.match(/(?<=^### \S+ ).*/gm) ?? [];
  return (
    new Set(titles).size < titles.length &&
    ours !== theirs &&
    text === aroundDifference(linesOf(ours), linesOf(theirs), (a, b) => a + b)
  );
}

const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
const marked = (ours: string, theirs: string): string =>
  `<<<<<<< ours\n${ended(ours)}=======\n${ended(theirs)}>>>>>>> theirs\n`;

function aroundDifference(
  a: readonly string[],
  b: readonly string[],
  middle: (a: string, b: string) => string,
): string {
  const shorter = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < shorter && a[head] === b[head]) head++;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const inner = (lines: readonly string[]): string => lines.slice(head, lines.length - tail).join("");
  return a.slice(0, head).join("") + middle(inner(a), inner(b)) + a.slice(a.length - tail).join("");
}
