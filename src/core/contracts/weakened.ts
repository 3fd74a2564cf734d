import { baselineFile, readBaseline, splitByBaseline } from "./baseline.ts";
import { journeysOf } from "./journeys.ts";
import type { ContractSet } from "./load.ts";
import {
  aboutFile,
  aboutRule,
  aboutWaiver,
  CRITICALITIES,
  type Finding,
  type Pattern,
  type Rule,
  type Waiver,
} from "./model.ts";
import { showRegex } from "./pattern.ts";
import { scopeTest } from "./scope.ts";
import type { Tree } from "./tree.ts";
import { activeWaivers } from "./waivers.ts";

/** Every way in which `now` asks less than `before` did. */
export function weakenings(before: ContractSet, now: ContractSet, tree: Tree): Finding[] {
  const oldIds = new Set(before.rules.map((rule) => rule.id));
  const oldWaivers = activeWaivers(before.contracts);
  const waivers = activeWaivers(now.contracts)
    .filter((waiver) => oldIds.has(waiver.rule) && !oldWaivers.some((old) => includes(old, waiver)))
    .map((waiver) => aboutWaiver(waiver, "waived", `it is newly waived until ${waiver.expires}.`));

  const entries = readBaseline(now).entries.filter((entry) => oldIds.has(entry.rule));
  const added = splitByBaseline(entries, readBaseline(before).entries, tree).fresh.length;
  const baseline = added > 0 ? [aboutFile(baselineFile(now), "baseline-grew", `it excuses ${added} more.`)] : [];

  const rules = before.rules.flatMap((old) => ruleWeakenings(old, now, tree));
  return [...rules, ...journeyWeakenings(before, now), ...waivers, ...baseline];
}

export function ruleWeakenings(old: Rule, now: ContractSet, tree: Tree): Finding[] {
  const namesakes = now.rules.filter((rule) => rule.id === old.id);
  const rule = namesakes.find(({ contract }) => contract === old.contract) ?? namesakes[0];
  if (!rule) return [aboutRule(old, "removed", "the rule was removed, or is no longer enforced.")];
  return loosenings(old, rule, tree).map((message) => aboutRule(rule, "weakened", message));
}

function includes(old: Waiver, waiver: Waiver): boolean {
  const sameScope = old.scope.length === 0 || String(old.scope) === String(waiver.scope);
  return old.rule === waiver.rule && old.expires >= waiver.expires && sameScope;
}

function loosenings(old: Rule, rule: Rule, tree: Tree): string[] {
  const shown = (patterns: readonly Pattern[]): string[] => patterns.map(({ regex }) => showRegex(regex));
  const lost = (kind: "forbidden" | "required"): string[] =>
    shown(old[kind])
      .filter((pattern) => !shown(rule[kind]).includes(pattern))
      .map((pattern) => `the ${kind} pattern ${pattern} was changed or removed.`);
  const { aliases } = tree.links();
  const [covered, covers] = [scopeTest(old.scope, aliases), scopeTest(rule.scope, aliases)];
  const dropped = tree.files().filter((file) => covered(file) && !covers(file) && tree.has(file));
  const exclusions = rule.scope.filter((glob) => glob.startsWith("!") && !old.scope.includes(glob));
  const commentsHelp = rule.ignoreComments ? old.forbidden : old.required;
  const changes: readonly (readonly [boolean, string])[] = [
    [dropped.length > 0, `its scope no longer covers ${dropped[0]} (${dropped.length} in all).`],
    [dropped.length === 0 && exclusions.length > 0, `its scope gained the exclusion ${exclusions.join(", ")}.`],
    [old.everyFile && !rule.everyFile, "its required patterns no longer apply to every file."],
    [old.ignoreComments !== rule.ignoreComments && commentsHelp.length > 0, "ignore_comments was switched."],
    [!old.optionalScope && rule.optionalScope, "its scope became optional."],
  ];
  return [...lost("forbidden"), ...lost("required"), ...changes.filter(([made]) => made).map(([, what]) => what)];
}

export function journeyWeakenings(before: ContractSet, now: ContractSet): Finding[] {
  return journeysOf(before).flatMap((old) => {
    const journey = journeysOf(now).find(({ id }) => id === old.id);
    if (old.criticality === "future") return [];
    if (!journey) return [aboutRule(old, "removed", "the journey was removed.")];
    if (CRITICALITIES.indexOf(journey.criticality) < CRITICALITIES.indexOf(old.criticality)) {
      return [aboutRule(journey, "weakened", `it fell from ${old.criticality} to ${journey.criticality}.`)];
    }
    const moved = `its test changed from ${old.testFile} to ${journey.testFile}.`;
    return journey.testFile === old.testFile ? [] : [aboutRule(journey, "weakened", moved)];
  });
}
