import type { Document, Span } from "../documents/document.ts";

const CANDIDATE = /\b(?:TODO|TBD)\b|\?\?\?/g;
const CODE_OR_QUOTE = /`+[^`]*`+|"[^"]*"|“[^”]*”|<!--.*?-->/g;
/** List marks or an entry's ID: what comes before a line's own content. */
const LEAD = /^[\s>#]*(?:(?:[-*+]|\d+\.)\s+(?:\[.\]\s+)?)?(?:\W{0,2}[A-Za-z]+-\d+\W{0,2}\s*[-:–—]\s*)?/;
const STANDS_IN = [
  // All there is of a line, a value or a sentence, or the start of a note to self.
  /(?:^|[:=.;][*_]*\s)[\s*_]*(?:TODO|TBD)[*_]*(?:\s*(?:$|[:.;,(!?]|[-–—]\s)|\s+(?:fill|write|add|decide|define|describe|specify|later)\b)/,
  /[[(<{]\s*(?:TODO|TBD)\s*[\])>}:]/,
  /\b(?:is|are|still)\s+(?:TBD\b|TODO\s*(?:$|[.;,]))/,
  /\bTBD\s*(?:$|[.;,)]|(?:ms|seconds|minutes|hours|days|times)\b)/,
  /(?:^|[\s([])\?{3,}(?:$|[\s.,;)\]])/,
];

export interface Placeholder {
  readonly line: number;
  readonly word: string;
}

/** Markers that stand in for content. The same words in a sentence, in code or in `ignored` spans are content. */
export function findPlaceholders(document: Document, ignored: () => readonly Span[]): Placeholder[] {
  const { text, bodyStart } = document;
  const found: Placeholder[] = [];
  if (!["TODO", "TBD", "???"].some((word) => text.includes(word))) return found;
  const skips = [...document.inert, ...ignored()].sort((a, b) => a.start - b.start);
  let [skip, line, counted, lineEnd] = [0, 1, 0, bodyStart];
  for (const { 0: word, index } of text.matchAll(CANDIDATE)) {
    if (index < lineEnd) continue;
    while ((skips[skip]?.end ?? Number.POSITIVE_INFINITY) <= index) skip++;
    if ((skips[skip]?.start ?? Number.POSITIVE_INFINITY) <= index) continue;

    lineEnd = text.indexOf("\n", index) + 1 || text.length;
    const whole = text.slice(text.lastIndexOf("\n", index) + 1, lineEnd).trimEnd();
    const content = whole.replace(CODE_OR_QUOTE, "x").replace(LEAD, "");
    if (!STANDS_IN.some((pattern) => pattern.test(content))) continue;
    for (let at = text.indexOf("\n", counted); at !== -1 && at < index; at = text.indexOf("\n", at + 1)) line++;
    counted = index;
    found.push({ line, word });
  }
  return found;
}
