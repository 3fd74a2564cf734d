import { setField } from "../documents/entry-edits.ts";
import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import type { PlannedCheck } from "./check-plan.ts";
import { commandsOf, earnedProof, proofField, proofOf } from "./proof-state.ts";
import { type CheckOptions, type CheckResult, runChecks } from "./run-checks.ts";
import { type Snapshot, snapshotTree } from "./tree.ts";

export interface Outcome extends CheckResult {
  /** It passes now and was seen to fail before: the sign that it tests something. */
  readonly redThenGreen: boolean;
}

export interface CheckRun extends Snapshot {
  readonly results: readonly Outcome[];
}

/** Runs checks for a project. It takes no lock and records nothing. */
export async function gatherEvidence(
  files: ProjectFiles,
  checks: readonly PlannedCheck[],
  options: CheckOptions,
): Promise<CheckRun> {
  if (checks.length === 0) return { commit: null, tree: null, results: [] };
  const snapshot = await snapshotTree(files.workspace, options.cwd ?? files.workspace.root);
  const results = await runChecks(files.workspace, checks, options);
  const failures = eventsOf(readLedger(files.dir, /"exit_code":[1-9]/g), "check");
  const seenRed = new Set(failures.map(({ command }) => command));
  return {
    ...snapshot,
    results: results.map((result) => ({ ...result, redThenGreen: result.passed && seenRed.has(result.command) })),
  };
}

/** Never the output, which may hold secrets. */
export function recordEvidence(draft: ProjectDraft, { results, commit, tree }: CheckRun): void {
  for (const { command, ids, suiteIds, exitCode, timedOut, durationMs } of results) {
    const outcome = { exit_code: exitCode, timed_out: timedOut || undefined, duration_ms: durationMs };
    const body = { command, ...outcome, phase: draft.project.phase, commit, tree };
    if (ids.length > 0) draft.record({ event: "check", ids, ...body });
    if (suiteIds.length > 0) draft.record({ event: "check", ids: suiteIds, suite: true, ...body });
  }
}

/** Brings each done task's proof in line with a run. A task whose commands were edited meanwhile keeps what it had. */
export function refreshProofs(draft: ProjectDraft, results: readonly CheckResult[]): void {
  const { plan } = draft;
  if (!plan) return;
  const suite = draft.workspace.config.test_command;
  const passed = new Map(results.map((result) => [result.command, result.passed]));
  const splices = plan.tasks.flatMap((task) => {
    const [proof, commands] = [proofOf(task, suite), commandsOf(task, suite)];
    // A stale task that has no command left to run becomes attested.
    if (proof === null || (commands.length === 0 && proof !== "stale")) return [];
    const earned = earnedProof(task, suite);
    const green = commands.every((command) => passed.get(command));
    const broken = proof === earned && commands.some((command) => passed.get(command) === false);
    if (!green && !broken) return [];
    const field = setField(plan.document, task.entry, "Proof", proofField(green ? earned : "stale", commands));
    return [...field, ...setField(plan.document, task.entry, "Waived", null)];
  });
  draft.splice("plan", splices);
}

/** The last run of one command for one entry. */
export interface Evidence {
  readonly command: string;
  readonly passed: boolean;
  readonly red_then_green: boolean;
  readonly at: string;
  readonly commit: string | null;
}

/** With no ID, the last run of that command for any entry. */
export function evidenceIndex(events: readonly LedgerEvent[]): (id: string | null, command: string) => Evidence | null {
  const checks = eventsOf(events, "check");
  const seenRed = new Set(checks.flatMap(({ command, exit_code }) => (exit_code === 0 ? [] : command)));
  const latest = new Map<string, Map<string | null, Evidence>>();
  for (const { command, ids, exit_code, at, commit } of checks) {
    const passed = exit_code === 0;
    const evidence = { command, passed, red_then_green: passed && seenRed.has(command), at, commit: commit ?? null };
    const byId = latest.getOrInsertComputed(command, () => new Map());
    for (const id of ids) byId.set(id, evidence);
    byId.set(null, evidence);
  }
  return (id, command) => latest.get(command)?.get(id) ?? null;
}
