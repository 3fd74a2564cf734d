import { isOver } from "../documents/limits.ts";
import { type Mapping, normalizeKey } from "../documents/yaml-read.ts";
import { tooLarge } from "../workspace/files.ts";
import { fieldsOf, flagOf, globsOf, invalid, listOf, textOf, textsOf } from "./fields.ts";
import type { Rule } from "./model.ts";
import { domainPatterns, patternsOf, showRegex } from "./pattern.ts";

export type RulePlace = Pick<Rule, "id" | "contract" | "line">;

const ENFORCED_KEYS = ["forbidden_patterns", "required_patterns", "allowed_domains", "forbidden_domains"];
/** Examples are matched where nothing can stop a slow pattern, so they must be short. */
const MAX_EXAMPLE_BYTES = 8 * 1024;
const MATCH_MODES: Readonly<Record<string, boolean>> = { any_file: false, every_file: true };

/** Real contracts put a rule's keys on the rule or under `behavior`, so both places are read. */
export function ruleFields(item: unknown): Mapping {
  const outer = fieldsOf(item);
  const fields = new Map(outer);
  for (const [key, value] of fieldsOf(outer.get("behavior") ?? outer.get("behaviour"))) {
    fields.set(key, ENFORCED_KEYS.includes(key) ? [...listOf(outer.get(key)), ...listOf(value)] : value);
  }
  return fields;
}

/** Keys that read as if they were enforced and are not: a typo, or another tool's extension. */
export function unenforcedKeys(fields: Mapping): string[] {
  const suspect = /^forbid|^requir|pat+erns?$|^consistency_check$|^negative_lookahead$/;
  return [...fields.keys()].filter((key) => suspect.test(key) && !ENFORCED_KEYS.includes(key));
}

export function isMisspeltPatternKey(key: string): boolean {
  return /^(?:forb|req)[a-z]*_?pat[a-z]*$|^(?:forbid(?:den)?|pat+erns?)$/.test(key);
}

/** Null for a rule with no pattern. Throws for one that cannot be read. */
export function parseRule(fields: Mapping, place: RulePlace): Rule | null {
  const title = textOf(fields.get("title"));
  const forbidden = [
    ...patternsOf(fields.get("forbidden_patterns"), (regex) => title || `${showRegex(regex)} is forbidden`),
    ...domainPatterns(fields.get("allowed_domains"), fields.get("forbidden_domains")),
  ];
  const required = patternsOf(fields.get("required_patterns"), (regex) => title || `${showRegex(regex)} is required`);
  if (forbidden.length + required.length === 0) return null;

  const scope = globsOf(fields.get("scope"));
  if (scope.every((glob) => glob.startsWith("!"))) throw invalid('it has no scope. Add one, such as ["src/**"].');
  const examples = fieldsOf(fields.get("examples"));
  return {
    ...place,
    title,
    scope,
    optionalScope: flagOf(fields, "optional_scope"),
    ignoreComments: flagOf(fields, "ignore_comments"),
    everyFile: everyFileOf(fields),
    forbidden,
    required,
    violating: examplesOf(fields.get("example_violation"), examples.get("violations")),
    compliant: examplesOf(fields.get("example_compliant"), examples.get("compliant")),
  };
}

function examplesOf(...values: unknown[]): string[] {
  const texts = values.flatMap(textsOf);
  if (texts.some((text) => isOver(text, MAX_EXAMPLE_BYTES))) throw tooLarge("An example", MAX_EXAMPLE_BYTES);
  return texts;
}

/** `match` may stand on the rule or on its required patterns. */
function everyFileOf(fields: Mapping): boolean {
  const modes = listOf(fields.get("required_patterns")).map((item) => {
    const mode = textOf(fieldsOf(item).get("match") ?? fields.get("match")) || "any-file";
    const everyFile = MATCH_MODES[normalizeKey(mode)];
    if (typeof everyFile !== "boolean") throw invalid(`match is "${mode}"; it must be any-file or every-file.`);
    return everyFile;
  });
  if (new Set(modes).size > 1) throw invalid("its required patterns differ in `match`. Split it into two rules.");
  return modes[0] ?? false;
}
