import { unreadable } from "../errors.ts";

export const BOM = "\uFEFF";

export type Eol = "\n" | "\r\n";

/** New lines take the ending of the file's first line. */
export function eolOf(text: string): Eol {
  return text.charCodeAt(text.indexOf("\n") - 1) === 13 ? "\r\n" : "\n";
}

export function refuseBareReturns(text: string, file: string): void {
  if (text.includes("\n") || !text.includes("\r")) return;
  throw unreadable(file, 1, "its lines end in CR alone. Save it with LF or CRLF endings.");
}

export function withEol(text: string, eol: Eol): string {
  return eol === "\n" ? text : text.replaceAll("\n", eol);
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at !== -1 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}

/** Replaces `start..end` of a text. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Applies splices that do not overlap. Insertions at one offset keep their order. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const parts: string[] = [];
  let at = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < at) throw new Error("Two edits overlap.");
    parts.push(text.slice(at, splice.start), splice.text);
    at = splice.end;
  }
  parts.push(text.slice(at));
  return parts.join("");
}
