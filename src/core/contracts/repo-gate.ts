import { SpecfloError } from "../errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { caveatsOf, checkContracts } from "./check.ts";
import { findingLine, violationLine } from "./finding-lines.ts";
import { journeyCommand, journeysOf } from "./journeys.ts";
import { isInForce, loadContracts } from "./load.ts";
import { aboutRule } from "./model.ts";

const NO_COMMAND = 'nothing runs its test. Try `specflo config set journey_command "npx playwright test {file}"`.';

export interface RepoVerdict {
  /** A line for each thing that fails the repo. */
  readonly problems: readonly string[];
  /** What a pass leaves out, such as "2 waived". */
  readonly caveats: readonly string[];
}

/** Null if no contract is in force. */
export async function judgeRepo(workspace: Workspace): Promise<RepoVerdict | null> {
  const set = loadContracts(workspace);
  if (!isInForce(set)) return null;
  const result = await checkContracts(workspace);
  const unrun = journeysOf(set)
    .filter(({ criticality }) => criticality === "critical" && workspace.config.journey_command === null)
    .map((journey) => aboutRule(journey, "no-journey-command", NO_COMMAND));
  const faults = [...result.faults, ...unrun].map((fault) => findingLine(fault));
  return { problems: [...faults, ...result.violations.map(violationLine)], caveats: caveatsOf(result) };
}

/** Each command, with the journeys that it proves. A journey that was named must be able to run. */
export function journeyCommands(workspace: Workspace, named: readonly string[]): Map<string, string[]> {
  const set = loadContracts(workspace);
  const template = workspace.config.journey_command;
  const journeys = journeysOf(set);
  const chosen = named.map((typed) => {
    const journey = journeys.find(({ id }) => id.toLowerCase() === typed.toLowerCase());
    if (!journey) throw new SpecfloError("not-found", `No journey is called ${typed}. See \`specflo contract list\`.`);
    if (template !== null && set.source.has(journey.testFile)) return journey;
    const cause = template === null ? NO_COMMAND : `it has no test. Write ${journey.testFile}.`;
    throw new SpecfloError("nothing-to-run", `${journey.id}: ${cause}`);
  });
  if (template === null) return new Map();
  const due = journeys.filter(({ criticality, testFile }) => criticality !== "future" && set.source.has(testFile));
  const groups = Map.groupBy(named.length > 0 ? chosen : due, (journey) => journeyCommand(template, journey));
  return new Map([...groups].map(([command, group]) => [command, group.map(({ id }) => id)]));
}
