import type { Mapping } from "../documents/yaml-read.ts";
import { fieldsOf, listOf } from "./fields.ts";
import { patternText } from "./pattern.ts";

const PATTERN_KEYS = ["forbidden_patterns", "required_patterns"];

/**
 * The keys under which a contract holds a pattern that none of its rules reads, as after a slip in the indentation or
 * in the name of a key above it. Soft rules are advice, so what they hold is not expected to run.
 */
export function strayPatternKeys(top: Mapping, rules: readonly Mapping[]): string[] {
  const patternsIn = (fields: Mapping, key: string): string[] => listOf(fields.get(key)).map(patternText);
  const seen = new Set<unknown>([fieldsOf(top.get("rules")).get("soft")]);
  const mappings: Mapping[] = [top];
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null || seen.has(value)) return;
    seen.add(value);
    mappings.push(fieldsOf(value));
    Object.values(value).forEach(visit);
  };
  top.forEach(visit);
  return PATTERN_KEYS.filter((key) => {
    const read = new Set(rules.flatMap((fields) => patternsIn(fields, key)));
    return mappings.some((fields) => patternsIn(fields, key).some((pattern) => !read.has(pattern)));
  });
}
