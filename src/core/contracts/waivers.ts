import { aboutWaiver, type Contract, type Finding, type Violation, type Waiver } from "./model.ts";
import { scopeTest } from "./scope.ts";

/** In UTC, so that a laptop and CI agree on the day a waiver ends. */
export function utcDate(daysAhead = 0): string {
  return new Date(Date.now() + daysAhead * 86_400_000).toISOString().slice(0, 10);
}

export function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && new Date(text).toJSON()?.startsWith(text) === true;
}

export function activeWaivers(contracts: readonly Contract[]): Waiver[] {
  return contracts.flatMap((contract) => contract.waivers).filter((waiver) => waiver.expires >= utcDate());
}

/** Where two contracts use one ID, a waiver is for the rule beside it. */
export function waiverTest(contracts: readonly Contract[]): (violation: Violation) => boolean {
  const tests = activeWaivers(contracts).map((waiver) => {
    const home = contracts.find(({ file }) => file === waiver.contract);
    const local = home?.rules.some(({ id }) => id === waiver.rule);
    const covers = waiver.scope.length === 0 ? (): boolean => true : scopeTest(waiver.scope);
    return ({ rule, contract, file }: Violation): boolean =>
      rule === waiver.rule && (!local || contract === waiver.contract) && covers(file);
  });
  return (violation) => tests.some((test) => test(violation));
}

export function expiredWaivers(contract: Contract): Finding[] {
  const advice = "Delete it, or renew it with `specflo contract waive`.";
  return contract.waivers
    .filter((waiver) => waiver.expires < utcDate())
    .map((waiver) => aboutWaiver(waiver, "expired-waiver", `its waiver expired on ${waiver.expires}. ${advice}`));
}
