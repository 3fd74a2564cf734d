import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { readText } from "../workspace/files.ts";
import { headCommit } from "../workspace/git.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { privateFolder } from "../workspace/writer.ts";
import { type Baseline, type BaselineEntry, baselineText, parseBaseline, splitByBaseline } from "./baseline.ts";
import { pathsChangedSince } from "./changes.ts";
import { findingLine, violationLine } from "./finding-lines.ts";
import { judge } from "./judge.ts";
import { type ContractSet, isInForce, loadContracts } from "./load.ts";
import type { Finding, Violation } from "./model.ts";
import { fingerprintOf } from "./scan/matching.ts";
import { faultsOf } from "./soundness.ts";
import { commitTree } from "./tree.ts";

export interface TaskKey {
  /** The checkout that holds the plan. */
  readonly root: string;
  readonly slug: string;
  readonly id: string;
}

function startFile({ root, slug, id }: TaskKey): string {
  return join(privateFolder(root, "starts"), `${fingerprintOf(`${slug}/${id}`)}.json`);
}

function readStart(task: TaskKey): Baseline | null {
  const text = readText(startFile(task));
  const start = text === null ? null : attempt(() => parseBaseline(text, startFile(task)));
  return start instanceof SpecfloError ? null : start;
}

/** Faults that an edit causes. An expired waiver or an emptied scope is left to `verify`. */
function authoringFaults(set: ContractSet, scanFaults: readonly Finding[]): (Finding & BaselineEntry)[] {
  return [...set.contracts.flatMap((contract) => faultsOf(contract, set.source)), ...scanFaults]
    .filter(({ code }) => code !== "expired-waiver" && code !== "empty-scope")
    .map((fault) => ({ ...fault, rule: fault.rule ?? "", fingerprint: fingerprintOf(fault.code) }));
}

/** Records what is wrong already, uncommitted work included. A second start keeps the first record, so it excuses nothing. */
export async function recordStart(task: TaskKey, workspace: Workspace): Promise<void> {
  const set = loadContracts(workspace);
  if (!isInForce(set) || readStart(task) !== null) return;
  const { violations, faults } = await judge(set, set.source, null);
  const entries = [...violations, ...authoringFaults(set, faults)];
  replaceFile(startFile(task), baselineText({ rules: set.rules.map(({ id }) => id), entries }), { durable: false });
}

export function forgetStart(task: TaskKey): void {
  rmSync(startFile(task), { force: true });
}

/** A line for each thing that is wrong now and was not when the task started. */
export async function broughtIn(
  task: TaskKey,
  workspace: Workspace,
  isOurs: (file: string) => boolean,
): Promise<string[]> {
  const set = loadContracts(workspace);
  if (!isInForce(set)) return [];
  const start = readStart(task);
  const now = await judge(set, set.source, null);
  const unrecorded = now.violations.filter(({ rule }) => !start?.rules.includes(rule));
  const old = [...(start?.entries ?? []), ...(await violationsAtHead(set, unrecorded))];
  const violations = splitByBaseline(now.violations, old, set.source).fresh.filter(({ file }) => isOurs(file));
  const faults = start ? splitByBaseline(authoringFaults(set, now.faults), old, set.source).fresh : [];
  return [
    ...faults.map((fault) => findingLine({ ...fault, rule: fault.rule || null })),
    ...violations.map(violationLine),
  ];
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
