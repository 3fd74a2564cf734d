import type { Eol } from "./lines.ts";
import { decodeValue } from "./values.ts";

/** Offsets into a document's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A `- Label: value` bullet with its indented lines. `end` is past the final line break. */
export interface Field extends Span {
  /** The label in lower case, such as `depends on`. */
  readonly key: string;
  readonly valueStart: number;
  readonly valueEnd: number;
  /** The value as it stands in the file. */
  readonly stored: string;
}

/** A `### T-04 — Title` heading and all under it. */
export interface Entry extends Span {
  readonly id: string;
  readonly prefix: string;
  readonly idSpan: Span;
  readonly title: string;
  readonly titleSpan: Span;
  /** Past the heading's lines. */
  readonly bodyStart: number;
  /** Made anew each time. For one label, the methods below cost far less. */
  readonly fields: readonly Field[];
  /** Of two fields with one label, the last counts. */
  field(key: string): Field | undefined;
  stored(key: string): string | undefined;
  /** Whether `stored(key)` is exactly this. */
  holds(key: string, value: string): boolean;
  allStored(key: string): string[];
}

/** Any other heading, up to the next of the same or a higher level. */
export interface Section extends Span {
  readonly title: string;
  readonly level: number;
  readonly bodyStart: number;
}

export interface Document {
  /** How messages name it. */
  readonly file: string;
  readonly text: string;
  readonly eol: Eol;
  /** Past the front matter. */
  readonly bodyStart: number;
  readonly sections: readonly Section[];
  readonly entries: readonly Entry[];
  /** Each ID's index in `entries`. Where duplicates are allowed, its first. */
  readonly places: ReadonlyMap<string, number>;
  /** Code fences and block comments, inside which nothing is a heading or a field. */
  readonly inert: readonly Span[];
  /** A fence or comment was opened and never closed, and so was read as plain text. */
  readonly unclosed: boolean;
}

export function fieldValue(entry: Entry, key: string): string | null {
  const stored = entry.stored(key);
  return stored === undefined ? null : decodeValue(stored);
}

/** The values of a field that may repeat. */
export function fieldValues(entry: Entry, key: string): string[] {
  return entry.allStored(key).flatMap((stored) => (stored === "" ? [] : decodeValue(stored)));
}

/** An entry's markdown with LF endings, less the fields named. */
export function entryText(
  document: Document,
  entry: Entry,
  without: readonly string[] = [],
  from = entry.start,
): string {
  let [text, at] = ["", from];
  for (const field of entry.fields) {
    if (!without.includes(field.key)) continue;
    text += document.text.slice(at, field.start);
    at = field.end;
  }
  return `${(text + document.text.slice(at, entry.end)).replaceAll("\r\n", "\n").trimEnd()}\n`;
}
