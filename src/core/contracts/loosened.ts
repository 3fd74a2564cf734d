import { violationLine } from "./finding-lines.ts";
import type { ContractSet } from "./load.ts";
import type { Contract, Rule, Violation } from "./model.ts";
import { isUnder, scopeTest } from "./scope.ts";
import { ruleWeakenings } from "./weakened.ts";

export const LOOSENED_ADVICE =
  "Restore the contract. If a person wants the change, list the contract in a task's Files (`specflo task edit`).";

/** The contracts that the plan does not set out to change. A path as wide as `docs/` does not name one. */
export function unplanned(contracts: readonly Contract[], folder: string, planned: readonly string[]): Contract[] {
  const isPlanned = scopeTest(planned.filter((path) => isUnder(path, folder)));
  return contracts.filter(({ file }) => !isPlanned(file));
}

/** The earlier form of each rule that has since been loosened or removed. */
export function loosenedRules(earlier: readonly Contract[], now: ContractSet): Rule[] {
  return earlier.flatMap(({ rules }) => rules).filter((old) => ruleWeakenings(old, now, now.source).length > 0);
}

export function loosenedLine(violation: Violation): string {
  return `${violationLine(violation)} (by the rule before it was loosened)`;
}
