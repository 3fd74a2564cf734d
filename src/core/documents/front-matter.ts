import { unreadable } from "../errors.ts";
import { BOM, eolOf, refuseBareReturns } from "./lines.ts";
import { editMapping } from "./yaml-edit.ts";
import { conflictMarkerError, type Mapping, readMapping } from "./yaml-read.ts";

export interface FrontMatterSpan {
  /** The YAML between the two `---` lines. */
  readonly start: number;
  readonly end: number;
  readonly bodyStart: number;
  readonly linesBefore: number;
}

const OPENING = /^\uFEFF?\s*?---[ \t]*\r?\n/;

export function findFrontMatter(text: string): FrontMatterSpan | null {
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return null;
  const closing = /\n---[ \t]*(?:\r?\n|$)/g;
  closing.lastIndex = opening.length - 1;
  const match = closing.exec(text);
  const linesBefore = opening.split("\n").length - 1;
  return match && { start: opening.length, end: match.index + 1, bodyStart: closing.lastIndex, linesBefore };
}

export function bodyStartOf(text: string): number {
  return findFrontMatter(text)?.bodyStart ?? (text.startsWith(BOM) ? 1 : 0);
}

export function readFrontMatter(text: string, file: string): Mapping {
  const { start, end, linesBefore } = requireFrontMatter(text, file);
  return readMapping(text.slice(start, end), { file, linesBefore });
}

/** Sets keys to already formatted scalars (see `yamlScalar`), or removes them with `undefined`. */
export function editFrontMatter(
  text: string,
  file: string,
  changes: Readonly<Record<string, string | undefined>>,
): string {
  const { start, end, linesBefore } = requireFrontMatter(text, file);
  const yaml = editMapping(text.slice(start, end), changes, { file, linesBefore }, eolOf(text));
  return text.slice(0, start) + yaml + text.slice(end);
}

export function frontMatterText(scalars: Readonly<Record<string, string | undefined>>): string {
  const lines = Object.entries(scalars).flatMap(([key, value]) => (value === undefined ? [] : [`${key}: ${value}\n`]));
  return `---\n${lines.join("")}---\n`;
}

function requireFrontMatter(text: string, file: string): FrontMatterSpan {
  const span = findFrontMatter(text);
  if (span) return span;
  refuseBareReturns(text, file);
  if (text.startsWith("<<<<<<<")) throw conflictMarkerError(file, 1);
  throw unreadable(file, 1, "no front matter: the file must start with YAML between two `---` lines.");
}
