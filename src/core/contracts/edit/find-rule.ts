import { SpecfloError } from "../../errors.ts";
import { findingLine, firstLines } from "../finding-lines.ts";
import type { Contract } from "../model.ts";

interface RuleName {
  readonly id: string;
  /** A contract's ID or file. Needed only where two contracts use the rule's ID. */
  readonly contract?: string;
}

/** The one rule that a user means, in whatever case, among those that `idsOf` gives for each contract. */
export function findRule(
  contracts: readonly Contract[],
  typed: RuleName,
  idsOf: (contract: Contract) => readonly string[],
): { contract: Contract; id: string } {
  const named = contracts.filter(({ id, file }) => [undefined, id, file].includes(typed.contract));
  const [first, second] = named.flatMap((contract) => {
    const id = idsOf(contract).find((known) => known.toLowerCase() === typed.id.trim().toLowerCase());
    return id === undefined ? [] : [{ contract, id }];
  });
  if (!first) {
    const unread = named.flatMap(({ faults }) => faults).map((fault) => findingLine(fault));
    const advice =
      unread.length > 0
        ? ["It may be among what cannot be read:", ...firstLines(unread)].join("\n")
        : "See `specflo contract list`.";
    throw new SpecfloError("not-found", `No rule is called ${typed.id}. ${advice}`);
  }
  if (!second) return first;
  const files = `${first.contract.file} and ${second.contract.file}`;
  throw new SpecfloError("ambiguous", `${first.id} is in both ${files}. Choose one with --contract.`);
}
