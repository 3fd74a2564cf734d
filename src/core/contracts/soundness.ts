import { normalizeKey, readYaml } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { contradictions } from "./examples.ts";
import { type ContractSet, isContract } from "./load.ts";
import { aboutFile, aboutRule, aboutWaiver, type Contract, type Finding, ruleIdsOf } from "./model.ts";
import { unreadableContract } from "./parse-contract.ts";
import type { RulePlace } from "./parse-rule.ts";
import type { Tree } from "./tree.ts";
import { scopeMatchesAFile } from "./violations.ts";
import { expiredWaivers } from "./waivers.ts";

/** Every way in which a contract could pass without checking what it claims to. */
export function faultsOf(contract: Contract, tree: Tree): Finding[] {
  const advice = "Correct it, or set optional_scope: true.";
  const emptyScopes = contract.rules
    .filter((rule) => !rule.optionalScope && !scopeMatchesAFile(rule, tree))
    .map((rule) => aboutRule(rule, "empty-scope", `its scope (${rule.scope.join(", ")}) matches no file. ${advice}`));
  return [
    ...contract.faults,
    ...strictYamlFaults(contract),
    ...emptyScopes,
    ...contract.rules.flatMap(contradictions),
    ...expiredWaivers(contract),
  ];
}

/** The quick parser lets a repeated key replace the first, which would drop patterns unseen. */
function strictYamlFaults(contract: Contract): readonly Finding[] {
  const { file, text } = contract;
  // YAML ends a line at a CR alone too, which only the quick parser knows.
  const parsed = attempt(() => readYaml(text.replace(/\r(?!\n)/g, "\n"), { file }, "failsafe"));
  if (parsed instanceof SpecfloError) return unreadableContract(file, parsed).faults;
  return (isContract(contract) ? twinKeys(parsed) : []).map((twins) =>
    aboutFile(file, "unreadable", `${twins.join(" and ")} are one key, given twice. Join them.`),
  );
}

/** Keys of one mapping that differ only in case or hyphens. `seen` ends the walk of an alias that holds itself. */
function twinKeys(value: unknown, seen = new Set<unknown>()): string[][] {
  if (typeof value !== "object" || value === null || seen.has(value)) return [];
  seen.add(value);
  const twins = [...Map.groupBy(Object.keys(value), normalizeKey).values()].filter((keys) => keys.length > 1);
  return [...twins, ...Object.values(value).flatMap((inner) => twinKeys(inner, seen))];
}

export function duplicateIds({ contracts }: ContractSet): Finding[] {
  const owners = contracts.flatMap(({ rules, journey }): readonly RulePlace[] => (journey ? [journey] : rules));
  return [...Map.groupBy(owners, (owner) => owner.id).values()].flatMap(([first, ...others]) =>
    others.map((owner) => aboutRule(owner, "duplicate-id", `this ID is also used in ${first?.contract}.`)),
  );
}

export function warningsOf(set: ContractSet): Finding[] {
  const known = new Set(set.contracts.flatMap(ruleIdsOf));
  const strays = set.contracts
    .flatMap((contract) => contract.waivers)
    .filter((waiver) => !known.has(waiver.rule))
    .map((waiver) => aboutWaiver(waiver, "stray-waiver", "its waiver names no rule."));
  return [...set.contracts.flatMap((contract) => contract.warnings), ...duplicateIds(set), ...strays];
}
