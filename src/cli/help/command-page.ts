import { columns } from "../columns.ts";
import { flagRows, type Manual, nameOf, synopsisOf } from "./manual.ts";

/** A flag that is longer, with its choices, gets a line of its own and leaves the column narrow. */
const WIDEST_FLAG = 28;

export const usageOf = (manual: Manual): string => `Usage: specflo ${nameOf(manual)} ${synopsisOf(manual)}`.trimEnd();

/** What `COMMAND --help` prints. */
export function commandPage(manual: Manual, subcommands: readonly Manual[]): string {
  return [
    manual.description,
    usageOf(manual),
    manual.details,
    manual.flags.length > 0 && `Options:\n${columns(flagRows(manual).flatMap(fitted), "  ")}`,
    ...manual.examples.map(([label, example]) => `${label}:\n  ${example}`),
    subcommands.length > 0 && `Subcommands: ${subcommands.map(nameOf).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function fitted([flag, description]: readonly [string, string]): string[][] {
  return flag.length > WIDEST_FLAG ? [[flag], ["", description]] : [[flag, description]];
}
