/** The engine's limit is a million steps, which no machine takes in less time than this. */
const QUICKEST_GIVE_UP_MS = 0.25;

export const GAVE_UP = "gave-up";

const witnesses = new WeakMap<RegExp, RegExp>();

/**
 * The first match at or after `from`. When JavaScriptCore backtracks too much it gives up and reports no match, which
 * would pass a file unread. So a slow miss is repeated with a regex that always matches at the end of the text:
 * if that one misses too, the engine gave up.
 */
export function nextMatch(regex: RegExp, text: string, from: number): RegExpExecArray | null | typeof GAVE_UP {
  regex.lastIndex = from;
  const started = performance.now();
  const match = regex.exec(text);
  if (match !== null || from > text.length || performance.now() - started < QUICKEST_GIVE_UP_MS) return match;

  const witness = witnesses.getOrInsertComputed(regex, () => new RegExp(`(?:${regex.source})|(?![^])()`, regex.flags));
  witness.lastIndex = from;
  const second = witness.exec(text);
  if (second === null) return GAVE_UP;
  return second.at(-1) === undefined ? second : null;
}

export interface Place {
  readonly line: number;
  readonly column: number;
  readonly fingerprint: string;
}

const CONTEXT = 120;

/** Where the regex matches, up to `limit` times. */
export function findPlaces(regex: RegExp, text: string, limit: number): Place[] | typeof GAVE_UP {
  const places: Place[] = [];
  let [line, lineStart, from] = [1, 0, 0];
  let lineEnd: number | undefined;
  while (places.length < limit) {
    const match = nextMatch(regex, text, from);
    if (match === null) break;
    if (match === GAVE_UP) return GAVE_UP;
    const [start, end] = [match.index, match.index + match[0].length];
    for (lineEnd ??= text.indexOf("\n"); lineEnd !== -1 && lineEnd < start; lineEnd = text.indexOf("\n", lineStart)) {
      line++;
      lineStart = lineEnd + 1;
    }
    const upToEnd = text.slice(Math.max(lineStart, start - CONTEXT), Math.min(end, start + 4 * CONTEXT));
    const restOfLine = text.slice(end, end + CONTEXT).split("\n", 1)[0];
    places.push({ line, column: start - lineStart + 1, fingerprint: fingerprintOf(upToEnd + restOfLine) });
    from = end > start ? end : end + (regex.unicode && (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
  return places;
}

export function fingerprintOf(text: string): string {
  return Bun.CryptoHasher.hash("sha256", text.replace(/\s+/g, ""), "hex").slice(0, 12);
}
