import { MAX_YAML_ALIASES } from "../documents/limits.ts";
import { type Mapping, readMapping, readYaml } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { fieldsOf, flagOf, globsOf, invalid, isMapping, linesOfIds, listOf, textOf, textsOf } from "./fields.ts";
import {
  aboutFile,
  aboutRule,
  type Contract,
  CRITICALITIES,
  type Finding,
  type Journey,
  type Rule,
  type Waiver,
} from "./model.ts";
import { isMisspeltPatternKey, parseRule, type RulePlace, ruleFields, unenforcedKeys } from "./parse-rule.ts";
import { cleanPath } from "./scope.ts";
import { strayPatternKeys } from "./stray-patterns.ts";
import { isDate } from "./waivers.ts";

interface Draft {
  readonly file: string;
  readonly text: string;
  readonly lines: ReadonlyMap<string, number>;
  readonly rules: Rule[];
  readonly otherIds: string[];
  readonly waivers: Waiver[];
  readonly faults: Finding[];
  readonly warnings: Finding[];
}

/** Never throws on bad input: what cannot be read becomes a fault, and the rest of the contract still holds. */
export function parseContract(file: string, text: string): Contract {
  const top = attempt(() => readTop(file, text));
  if (top instanceof SpecfloError) return unreadableContract(file, top);
  const draft: Draft = {
    file,
    text,
    lines: linesOfIds(text),
    rules: [],
    otherIds: [],
    waivers: [],
    faults: [],
    warnings: [],
  };
  const rules = top.get("rules");
  const groups = isMapping(rules) ? fieldsOf(rules) : new Map([["non_negotiable", rules]]);
  const binding = listOf(groups.get("non_negotiable")).map(ruleFields);
  for (const fields of binding) addRule(draft, fields);
  for (const [group, items] of groups) {
    if (group === "non_negotiable") continue;
    draft.otherIds.push(...textsOf(listOf(items).map((item) => fieldsOf(item).get("id"))));
    if (group !== "soft") {
      draft.warnings.push(aboutFile(file, "unenforceable", `rules.${group} is not enforced; only non_negotiable is.`));
    }
  }
  const journey = top.has("journey_meta") ? addJourney(draft, top) : null;
  const hooks = top.has("journey_meta") ? [fieldsOf(top.get("test_hooks"))] : [];
  for (const key of strayPatternKeys(top, [...binding, ...hooks])) {
    const advice = "It belongs to a rule under rules.non_negotiable. Check the indentation and the keys above it.";
    draft.faults.push(aboutFile(file, "invalid-contract", `a list of ${key} stands where nothing reads it. ${advice}`));
  }
  for (const item of listOf(top.get("waivers"))) addWaiver(draft, fieldsOf(item));
  if (draft.rules.length + draft.faults.length === 0 && !journey) {
    draft.warnings.push(aboutFile(file, "unenforceable", "nothing enforceable: no rule with a pattern, no journey."));
  }
  const meta = fieldsOf(top.get("contract_meta") ?? top.get("journey_meta"));
  return { ...draft, id: textOf(meta.get("id")) || file, coversReqs: textsOf(meta.get("covers_reqs")), journey };
}

function readTop(file: string, text: string): Mapping {
  const top = readMapping(text, { file });
  // The quick parser has no limit on aliases. The slow one has, and is asked only where there may be too many.
  if ((text.match(/[\s[,]\*\w/g)?.length ?? 0) > MAX_YAML_ALIASES) readYaml(text, { file });
  return top;
}

export function unreadableContract(file: string, error: SpecfloError): Contract {
  const [, line = "1", cause = error.message] = /^(?::(\d+))?:? (.*)/s.exec(error.message.replace(file, "")) ?? [];
  const faults = [aboutFile(file, "unreadable", error.code === "limit" ? `it ${cause}` : cause, Number(line))];
  const nothing = { coversReqs: [], rules: [], otherIds: [], waivers: [], warnings: [] };
  return { file, id: file, text: "", journey: null, faults, ...nothing };
}

function placeOf({ file, lines }: Draft, key: string, id: string): RulePlace {
  return { id, contract: file, line: lines.get(`${key}: ${id}`) ?? 1 };
}

/** Runs one reader, and turns its refusal into a fault. */
function guarded<Value>(draft: Draft, place: RulePlace, read: () => Value): Value | undefined {
  const value = attempt(read);
  if (!(value instanceof SpecfloError)) return value;
  draft.faults.push({ ...aboutRule(place, value.code, value.message), rule: place.id || null });
  return undefined;
}

function addRule(draft: Draft, fields: Mapping): void {
  const place = placeOf(draft, "id", textOf(fields.get("id")));
  const rule = guarded(draft, place, () => {
    if (place.id === "") throw invalid("a rule has no id.");
    return flagOf(fields, "enabled_by_default", true) ? parseRule(fields, place) : null;
  });
  if (rule) draft.rules.push(rule);
  else if (place.id) draft.otherIds.push(place.id);
  const warn = (message: string): number => draft.warnings.push(aboutRule(place, "unenforceable", message));
  if (rule === null) warn("not enforced: it has no forbidden or required pattern, or is switched off.");
  for (const key of unenforcedKeys(fields)) {
    const message = `the key ${key} is unknown, so it is not enforced.`;
    const advice = "Write forbidden_patterns or required_patterns.";
    if (isMisspeltPatternKey(key)) draft.faults.push(aboutRule(place, "invalid-contract", `${message} ${advice}`));
    else warn(message);
  }
}

function addJourney(draft: Draft, top: Mapping): Journey | null {
  const [meta, hooks] = [fieldsOf(top.get("journey_meta")), fieldsOf(top.get("test_hooks"))];
  const place = placeOf(draft, "id", textOf(meta.get("id")));
  const read = (): Journey => {
    if (place.id === "") throw invalid("journey_meta has no id.");
    const typed = textOf(meta.get("dod_criticality")).toLowerCase() || "critical";
    const criticality = CRITICALITIES.find((known) => known === typed);
    if (!criticality) throw invalid(`dod_criticality is "${typed}"; it must be critical, important or future.`);
    const name = place.id.replace(/^J-/i, "").toLowerCase().replaceAll("-", "_");
    const testFile = cleanPath(textOf(hooks.get("e2e_test_file"))) || `tests/e2e/journey_${name}.spec.ts`;
    const rule = parseRule(new Map([...hooks, ["scope", testFile], ["optional_scope", true]]), place);
    if (rule) draft.rules.push({ ...rule, everyFile: true });
    return { ...place, criticality, testFile };
  };
  return guarded(draft, place, read) ?? null;
}

function addWaiver(draft: Draft, fields: Mapping): void {
  const place = placeOf(draft, "invariant_id", textOf(fields.get("invariant_id")));
  guarded(draft, place, () => {
    const expires = textOf(fields.get("expires")).replace(/[T ].*/, "");
    if (place.id === "") throw invalid("a waiver has no invariant_id.");
    if (!isDate(expires)) throw invalid("its waiver needs `expires`, a date written as YYYY-MM-DD.");
    const [reason, scope] = [textOf(fields.get("reason")), globsOf(fields.get("scope"))];
    draft.waivers.push({ rule: place.id, contract: place.contract, line: place.line, reason, expires, scope });
  });
}
