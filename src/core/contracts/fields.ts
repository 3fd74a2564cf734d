import { type Mapping, normalizeKey, scalarText } from "../documents/yaml-read.ts";
import { SpecfloError } from "../errors.ts";
import { CONFIG_KEYS } from "../workspace/config-keys.ts";

export function invalid(message: string): SpecfloError {
  return new SpecfloError("invalid-contract", message);
}

export function isMapping(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The keys of a YAML mapping, however they were cased. Anything else has none. */
export function fieldsOf(value: unknown): Mapping {
  const fields = new Map<string, unknown>();
  if (isMapping(value)) for (const [key, item] of Object.entries(value)) fields.set(normalizeKey(key), item);
  return fields;
}

/** One value stands for a list of one. */
export function listOf(value: unknown): readonly unknown[] {
  if (value === null || value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

export function textOf(value: unknown): string {
  return scalarText(value)?.trim() ?? "";
}

export function textsOf(value: unknown): string[] {
  return listOf(value).map(textOf).filter(Boolean);
}

export function flagOf(fields: Mapping, key: string, fallback = false): boolean {
  const value = CONFIG_KEYS.require_checks.parse(fields.get(key) ?? fallback);
  if (value === undefined) throw invalid(`${key} must be true or false.`);
  return value;
}

export function globsOf(value: unknown): string[] {
  const globs = textsOf(value);
  // YAML takes an unquoted `!glob` for a tag on an empty value.
  if (globs.length < listOf(value).length) throw invalid("a scope entry is empty. Put each glob in quotes.");
  return globs;
}

const ID_FIELD = /\n|(?<![\w-])(id|invariant[_-]id)["']?[ \t]*:[ \t]*["']?([^\n"',}#]*)/gi;

/** The first line of each `id: VALUE` and `invariant_id: VALUE`, for messages. The quick YAML parser keeps no positions. */
export function linesOfIds(text: string): Map<string, number> {
  const lines = new Map<string, number>();
  let line = 1;
  for (const [, key, value = ""] of text.matchAll(ID_FIELD)) {
    if (key === undefined) line++;
    else lines.getOrInsert(`${normalizeKey(key)}: ${value.trim()}`, line);
  }
  return lines;
}
