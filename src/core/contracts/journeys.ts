import { shellQuote } from "../workspace/child-process.ts";
import type { ContractSet } from "./load.ts";
import { aboutRule, type Finding, type Journey } from "./model.ts";
import type { Tree } from "./tree.ts";

export function journeysOf({ contracts }: ContractSet): Journey[] {
  return contracts.flatMap((contract) => contract.journey ?? []);
}

/** A critical journey with no test fails, an important one warns, and a future one is not due yet. */
export function missingJourneyTests(set: ContractSet, tree: Tree): { faults: Finding[]; warnings: Finding[] } {
  const missing = (criticality: Journey["criticality"]): Finding[] =>
    journeysOf(set)
      .filter((journey) => journey.criticality === criticality && !tree.has(journey.testFile))
      .map((journey) => aboutRule(journey, "no-test", `this ${criticality} journey has no test: ${journey.testFile}.`));
  return { faults: missing("critical"), warnings: missing("important") };
}

/** The test file takes the place of `{file}`, or goes at the end. */
export function journeyCommand(template: string, { testFile }: Journey): string {
  const file = shellQuote(testFile.startsWith("-") ? `./${testFile}` : testFile);
  const placeholder = /(["']?)\{file\}\1/g;
  return template.includes("{file}") ? template.replace(placeholder, () => file) : `${template.trimEnd()} ${file}`;
}
