import { SpecfloError } from "../errors.ts";
import type { Document, Entry, Field } from "./document.ts";
import { describeSize, isOver, MAX_FIELD_BYTES } from "./limits.ts";
import { type Splice, withEol } from "./lines.ts";
import { encodeValue } from "./values.ts";

/** A label and its value in stored form, from `encodeValue` or `encodeItems`. */
export type FieldLine = readonly [label: string, stored: string];

export function requireFieldSize(name: string, value: string): string {
  if (isOver(value, MAX_FIELD_BYTES)) {
    throw new SpecfloError("limit", `${name} is over the limit of ${describeSize(MAX_FIELD_BYTES)}. Shorten it.`);
  }
  return value;
}

export function textField(label: string, value: string): FieldLine {
  return [label, encodeValue(requireFieldSize(label, value))];
}

const spaced = (stored: string): string => (stored === "" || stored.startsWith("\n") ? stored : ` ${stored}`);
const renderField = ([label, stored]: FieldLine): string => `- ${label}:${spaced(stored)}\n`;

export function renderEntry(id: string, title: string, fields: readonly FieldLine[]): string {
  return `### ${id} —${spaced(encodeValue(title))}\n${fields.map(renderField).join("")}`;
}

/** Inserts blocks at the start of a line or the end of the file, with a blank line on each side. */
export function insertBlocks({ text, eol }: Document, at: number, blocks: readonly string[]): Splice {
  const before = text.slice(Math.max(0, at - 4), at).replaceAll("\r", "");
  const lead = at === 0 || before.endsWith("\n\n") ? "" : before.endsWith("\n") ? "\n" : "\n\n";
  return { start: at, end: at, text: withEol(lead + blocks.join("\n") + (at < text.length ? "\n" : ""), eol) };
}

export function setTitle({ text, eol }: Document, { idSpan, titleSpan }: Entry, title: string): Splice {
  const wasEmpty = /^\s|^$/.test(text.slice(titleSpan.start, Math.min(titleSpan.end, titleSpan.start + 1)));
  const start = wasEmpty ? idSpan.end : titleSpan.start;
  const closing = wasEmpty ? (/^(\*\*|`)?/.exec(text.slice(start, start + 2))?.[0] ?? "") : "";
  return { start, end: titleSpan.end, text: withEol((wasEmpty ? `${closing} — ` : "") + encodeValue(title), eol) };
}

/** Adds a field after another, by default the entry's last. */
export function addField(document: Document, entry: Entry, line: FieldLine, after = entry.fields.at(-1)): Splice {
  const { text, eol } = document;
  const at = after?.end ?? entry.bodyStart;
  const [indent = ""] = entry.fields.map((field) => indentOf(document, field)).sort((a, b) => widthOf(a) - widthOf(b));
  const rendered = indented(renderField(line).slice(0, -1), indent, true);
  // A blank line keeps indented text that follows from reading as part of the new value.
  const deeper = widthOf(/^[ \t]*(?=\S)/.exec(text.slice(at, at + 80))?.[0] ?? "") > widthOf(indent);
  const ownLine = text[at - 1] === "\n" ? `${rendered}\n${deeper ? "\n" : ""}` : `\n${rendered}`;
  return { start: at, end: at, text: withEol(ownLine, eol) };
}

/** Changes a field where it stands, adds it if it is missing, or removes it for null. */
export function setField(document: Document, entry: Entry, label: string, stored: string | null): Splice[] {
  if (stored === null) return setFields(document, entry, label, []);
  const field = entry.field(label.toLowerCase());
  return [field ? replaceValue(document, field, stored) : addField(document, entry, [label, stored])];
}

/** Sets a field that holds one word or ID, and keeps any comment or further lines that a person put after it. */
export function setWord(document: Document, entry: Entry, label: string, word: string): Splice[] {
  const field = entry.field(label.toLowerCase());
  const rest = field?.stored.search(/[ \t]*(?:<!--|\(|\r?\n)/) ?? -1;
  if (!field || rest <= 0) return setField(document, entry, label, word);
  return [{ start: field.valueStart, end: field.valueStart + rest, text: word }];
}

/** Gives a field that may repeat exactly these values. */
export function setFields(document: Document, entry: Entry, label: string, values: readonly string[]): Splice[] {
  const existing = entry.fields.filter(({ key }) => key === label.toLowerCase());
  const changed = existing.map((field, index) => {
    const stored = values[index];
    return stored === undefined
      ? { start: field.start, end: field.end, text: "" }
      : replaceValue(document, field, stored);
  });
  const added = values
    .slice(existing.length)
    .map((stored) => addField(document, entry, [label, stored], existing.at(-1)));
  return [...changed, ...added];
}

function replaceValue(document: Document, field: Field, stored: string): Splice {
  const needsSpace = !/\s/.test(document.text[field.valueStart - 1] ?? "");
  const value = indented(needsSpace ? spaced(stored) : stored, indentOf(document, field), false);
  return { start: field.valueStart, end: field.valueEnd, text: withEol(value, document.eol) };
}

const widthOf = (indent: string): number => indent.replaceAll("\t", "    ").length;

function indentOf({ text }: Document, field: Field): string {
  return /^[ \t]*/.exec(text.slice(field.start, field.valueStart))?.[0] ?? "";
}

function indented(lines: string, indent: string, firstToo: boolean): string {
  return indent === "" ? lines : (firstToo ? indent : "") + lines.replaceAll("\n", `\n${indent}`);
}
