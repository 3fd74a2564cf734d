import type { Node, Pair } from "yaml";
import { unreadable } from "../errors.ts";
import { applySplices, type Eol, lineAt, type Splice } from "./lines.ts";
import { normalizeKey, readMapping, type YamlOrigin, yamlLibrary } from "./yaml-read.ts";

export type YamlValue = string | number | boolean | null | readonly string[];

const PLAIN = /^[\p{L}_][\p{L}\p{N} _./()+-]*$/u;
/** Words that YAML 1.1, which the Python specflo reads, takes for something other than text. */
const RESERVED = /^(?:y|n|yes|no|on|off|true|false|null)$/i;
const NEEDS_ESCAPE = /[\p{Cc}\p{Cs}\u2028\u2029\uFEFF\uFFFE\uFFFF]|---/u;

/** One line of YAML that every parser reads as `value`. It never holds `---`, which ends the Python specflo's front matter. */
export function yamlScalar(value: YamlValue): string {
  if (typeof value === "object" && value !== null) return `[${value.map(yamlScalar).join(", ")}]`;
  if (typeof value !== "string") return String(value);
  if (NEEDS_ESCAPE.test(value)) {
    const unicodeEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return JSON.stringify(value).replace(/[\p{Cc}\u2028\u2029\uFEFF\uFFFE\uFFFF]|-(?=--)/gu, unicodeEscape);
  }
  const plain = PLAIN.test(value) && !RESERVED.test(value) && !value.endsWith(" ");
  return plain ? value : `'${value.replaceAll("'", "''")}'`;
}

/** Where a top-level `key: value` stands. `end` is the end of the value, before any comment. */
export interface KeySpan {
  readonly start: number;
  readonly keyEnd: number;
  readonly end: number;
}

/** Refuses YAML that an edit in place could damage. */
export function keySpans(text: string, origin: YamlOrigin): Map<string, KeySpan> {
  const { parseDocument, isMap } = yamlLibrary();
  const refuse = (offset: number, cause: string): Error =>
    unreadable(origin.file, (origin.linesBefore ?? 0) + lineAt(text, offset), cause);
  const { contents, errors } = parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  if (errors[0]) throw refuse(errors[0].pos[0], `invalid YAML (${errors[0].message}). Correct it by hand.`);

  const spans = new Map<string, KeySpan>();
  if (contents === null || contents.range[0] === contents.range[1]) return spans;
  if (!isMap(contents) || contents.flow) throw refuse(contents.range[0], "expected one `key: value` a line.");
  for (const { key, value } of contents.items as Pair<Node, Node | null>[]) {
    const [start = 0, keyEnd = 0] = key.range ?? [];
    const name = normalizeKey(String(key));
    if (spans.has(name)) throw refuse(start, `the key ${name} appears twice. Delete one of the two.`);
    const valueEnd = value?.range?.[1] ?? text.indexOf(":", keyEnd) + 1;
    spans.set(name, { start, keyEnd, end: text.slice(0, valueEnd).trimEnd().length });
  }
  return spans;
}

/**
 * Sets top-level keys to already formatted scalars, or removes them (`undefined`), and leaves every other byte alone.
 * New keys go at the end.
 */
export function editMapping(
  text: string,
  changes: Readonly<Record<string, string | undefined>>,
  origin: YamlOrigin,
  eol: Eol,
): string {
  const spans = keySpans(text, origin);
  const splices: Splice[] = [];
  const firstKey = spans.values().next().value?.start ?? 0;
  const indent = /^ */.exec(text.slice(text.lastIndexOf("\n", firstKey) + 1, firstKey))?.[0] ?? "";
  let added = "";
  for (const [key, scalar] of Object.entries(changes)) {
    const span = spans.get(key);
    if (span && scalar !== undefined) splices.push({ start: span.keyEnd, end: span.end, text: `: ${scalar}` });
    else if (span) splices.push(removal(text, span, indent));
    else if (scalar !== undefined) added += `${indent}${key}: ${scalar}${eol}`;
  }
  const edited = applySplices(text, splices);
  const result = added && edited && !edited.endsWith("\n") ? edited + eol + added : edited + added;
  readMapping(result, origin);
  return result;
}

/** A comment after the removed value stays, on a line of its own. */
function removal(text: string, span: KeySpan, indent: string): Splice {
  const lineEnd = text.indexOf("\n", span.end) + 1 || text.length;
  const comment = text.slice(span.end, lineEnd).indexOf("#");
  return { start: span.start - indent.length, end: comment === -1 ? lineEnd : span.end + comment, text: "" };
}
