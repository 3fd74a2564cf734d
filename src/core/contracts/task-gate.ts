import { headCommit } from "../workspace/git.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type BaselineEntry, readBaseline, splitByBaseline } from "./baseline.ts";
import { pathsChangedSince } from "./changes.ts";
import { findingLine, violationLine } from "./finding-lines.ts";
import { judge } from "./judge.ts";
import { type ContractSet, isInForce, loadContracts } from "./load.ts";
import { LOOSENED_ADVICE, loosenedLine, loosenedRules, unplanned } from "./loosened.ts";
import type { Contract, Finding, Violation } from "./model.ts";
import { fingerprintOf } from "./scan/matching.ts";
import { faultsOf } from "./soundness.ts";
import { readStart, type TaskKey, type TaskStart, writeStart } from "./task-start.ts";
import { commitTree, type Tree } from "./tree.ts";
import { findViolations, notAmong } from "./violations.ts";
import { waiverTest } from "./waivers.ts";

export interface TaskFiles {
  /** What the task's Files field lists. */
  readonly planned: readonly string[];
  readonly isOurs: (file: string) => boolean;
}

const asEntry = (fault: Finding): Finding & BaselineEntry => ({
  ...fault,
  rule: fault.rule ?? "",
  fingerprint: fingerprintOf(fault.code),
});

/** The faults that an edit can cause, in those of `contracts` whose text none of `others` has. */
function authoringFaults(contracts: readonly Contract[], others: readonly Contract[], tree: Tree): Finding[] {
  // An expired waiver or an emptied scope is left to `verify`.
  return contracts
    .filter(({ file, text }) => !others.some((other) => other.file === file && other.text === text))
    .flatMap((contract) => faultsOf(contract, tree))
    .filter(({ code }) => code !== "expired-waiver" && code !== "empty-scope");
}

/** Records what is wrong already, uncommitted work included. A second start keeps the first record, so it excuses nothing. */
export async function recordStart(task: TaskKey, workspace: Workspace): Promise<void> {
  const set = loadContracts(workspace);
  if (!isInForce(set) || readStart(task, set) !== null) return;
  const { violations, faults } = await findViolations(set, set.source, null);
  writeStart(task, { ...set, entries: [...violations, ...faults.map(asEntry)] });
}

/**
 * A line for each thing that is wrong now and was not when the task started. The rules that it started with still
 * bind it, and a baseline taken for them since excuses nothing.
 */
export async function broughtIn(task: TaskKey, workspace: Workspace, files: TaskFiles): Promise<string[]> {
  const set = loadContracts(workspace);
  const start = readStart(task, set);
  if (!isInForce(set) && start === null) return [];
  const now = await findViolations(set, set.source, null);
  const recorded = new Set(start?.contracts.flatMap(({ rules }) => rules.map(({ id }) => id)));
  const isUnrecorded = ({ rule }: BaselineEntry): boolean => !recorded.has(rule);
  const unrecorded = now.violations.filter(isUnrecorded);
  const old = [
    ...(start?.entries ?? []),
    ...(unrecorded.length > 0 ? readBaseline(set).entries.filter(isUnrecorded) : []),
    ...(await violationsAtHead(set, unrecorded)),
  ];
  const isWaived = waiverTest(set.contracts);
  const ours = (found: readonly Violation[]): Violation[] =>
    splitByBaseline(found, old, set.source).fresh.filter((one) => !isWaived(one) && files.isOurs(one.file));

  const violations = ours(now.violations);
  const rules = start ? loosenedRules(unplanned(start.contracts, start.folder, files.planned), set) : [];
  const earlier = rules.length > 0 ? (await findViolations({ ...set, rules }, set.source, null)).violations : [];
  const hidden = notAmong(violations, ours(earlier));
  const faults = start ? newFaults(start, set, now.faults) : [];
  return [
    ...faults.map((fault) => findingLine({ ...fault, rule: fault.rule || null })),
    ...(hidden.length > 0 ? [LOOSENED_ADVICE, ...hidden.map(loosenedLine)] : []),
    ...violations.map(violationLine),
  ];
}

function newFaults(start: TaskStart, set: ContractSet, scanFaults: readonly Finding[]): Finding[] {
  const before = authoringFaults(start.contracts, set.contracts, set.source).map(asEntry);
  const after = [...authoringFaults(set.contracts, start.contracts, set.source), ...scanFaults].map(asEntry);
  return splitByBaseline(after, [...start.entries, ...before], set.source).fresh;
}

/** For a rule that is newer than the task, or a task that was started elsewhere, the last commit stands in. */
async function violationsAtHead(set: ContractSet, current: readonly Violation[]): Promise<readonly Violation[]> {
  const { root } = set.source;
  const head = current.length > 0 ? headCommit(root) : null;
  if (head === null) return [];
  const ids = new Set(current.map(({ rule }) => rule));
  const rules = set.rules.filter(({ id }) => ids.has(id));
  // A pattern that is missing everywhere is reported at its contract, and only a scan of the whole commit can match it.
  const whole = current.some(({ file, contract }) => file === contract);
  const paths = whole ? null : [...new Set([...current.map(({ file }) => file), ...pathsChangedSince(root, head)])];
  return (await judge({ ...set, rules }, commitTree(root, head), paths)).violations;
}
