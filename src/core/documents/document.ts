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
  readonly fields: readonly Field[];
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
  /** Code fences and block comments, inside which nothing is a heading or a field. */
  readonly inert: readonly Span[];
  /** A fence or comment was opened and never closed, and so was read as plain text. */
  readonly unclosed: boolean;
}

/** Of two fields with one label, the last counts. */
export function findField({ fields }: Entry, key: string): Field | undefined {
  for (let index = fields.length - 1; index >= 0; index--) if (fields[index]?.key === key) return fields[index];
  return undefined;
}

export function fieldValue(entry: Entry, key: string): string | null {
  const field = findField(entry, key);
  return field ? decodeValue(field.stored) : null;
}

/** The values of a field that may repeat. */
export function fieldValues({ fields }: Entry, key: string): string[] {
  const values: string[] = [];
  for (const field of fields) if (field.key === key && field.stored !== "") values.push(decodeValue(field.stored));
  return values;
}

/** An entry's markdown with LF endings, less the fields named. */
export function entryText(document: Document, entry: Entry, without: readonly string[] = []): string {
  let [text, at] = ["", entry.start];
  for (const field of entry.fields) {
    if (!without.includes(field.key)) continue;
    text += document.text.slice(at, field.start);
    at = field.end;
  }
  return `${(text + document.text.slice(at, entry.end)).replaceAll("\r\n", "\n").trimEnd()}\n`;
}
