import { attempt, SpecfloError } from "../errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { contractsAt } from "./against.ts";
import { findingLine } from "./finding-lines.ts";
import { judge } from "./judge.ts";
import { loadContracts } from "./load.ts";
import { LOOSENED_ADVICE, loosenedLine, loosenedRules, unplanned } from "./loosened.ts";
import { journeyWeakenings } from "./weakened.ts";

/** A line for each violation that only a rule loosened since `commit` would find, and each journey let go since. */
export async function hiddenSince(commit: string, workspace: Workspace, planned: readonly string[]): Promise<string[]> {
  // A shallow clone or a rebase may have lost the commit.
  const before = attempt(() => contractsAt(workspace.root, commit));
  if (before instanceof SpecfloError) return [];
  const now = loadContracts(workspace);
  const contracts = unplanned(before.contracts, before.folder, planned);
  const rules = loosenedRules(contracts, now);
  const violations = rules.length > 0 ? (await judge({ ...now, rules }, now.source, null)).violations : [];
  const journeys = journeyWeakenings({ ...before, contracts }, now);
  const lines = [...violations.map(loosenedLine), ...journeys.map((finding) => findingLine(finding, "weakened"))];
  return lines.length > 0 ? [LOOSENED_ADVICE, ...lines] : [];
}
