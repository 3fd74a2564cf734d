import { mayHaveContracts } from "../../contracts/presence.ts";
import { firstLine } from "../../documents/values.ts";
import type { FailureCause } from "../../ledger/run-events.ts";
import { FAILURES } from "../../ledger/run-step-text.ts";
import type { Task } from "../../projects/plan.ts";
import { planChecks } from "../../proof/check-plan.ts";
import { type CheckRun, gatherEvidence, type Outcome, recordEvidence } from "../../proof/evidence.ts";
import { judgeTaskContracts } from "../../workflow/contract-gates.ts";
import type { Checkout } from "../checkout/checkout.ts";
import { guarded } from "../checkout/guard.ts";
import { mark } from "../checkout/marker.ts";
import { copyOwnFiles } from "../checkout/worktrees.ts";
import type { Run } from "../run-state.ts";
import { failedChecksText } from "./prompts.ts";

/** One task in one checkout. `task` is as it was when taken up, so no later edit changes what it is held to. */
export interface Build {
  readonly run: Run;
  readonly task: Task;
  readonly checkout: Checkout;
  /** The paths that its builders changed. What only a check or the set-up wrote is never committed. */
  readonly touched: Set<string>;
}

export interface Failure {
  readonly cause: FailureCause;
  /** For the next attempt. */
  readonly feedback: string;
  /** What a failed harness said. */
  readonly output?: string;
  /** What failed and how, from this attempt or else the last one that got as far as a verdict. */
  readonly verdict?: { readonly summary: string; readonly output: string };
}

function runTaskChecks({ run, task, checkout }: Build): Promise<CheckRun> {
  run.progress(task.id, { doing: "running its checks" });
  const checks = planChecks([task], run.workspace.config.test_command);
  return gatherEvidence(run.files(), checks, { cwd: checkout.dir, signal: run.options.signal });
}

function record({ run }: Build, checked: CheckRun): readonly Outcome[] {
  run.stopIfInterrupted();
  run.change((draft) => recordEvidence(draft, checked));
  return checked.results;
}

/** True if every check passes already. */
export async function checkBeforeBuilding(build: Build): Promise<boolean> {
  const { run, task, checkout } = build;
  mark(run, checkout, task.id);
  const results = record(build, await runTaskChecks(build));
  const items = results.flatMap(({ passed, command }) => (passed ? command : []));
  if (items.length > 0) run.record("flag", task.id, { kind: "already-green", items });
  return items.length === results.length;
}

/** Null if the task's checks pass and it breaks no contract. */
export async function gate(build: Build): Promise<Failure | null> {
  const { run, task, checkout } = build;
  // Checks run the builder's code, so they are guarded as the builder is. A worktree has only copies to spoil.
  const inMain = checkout === run.main;
  const checked = inMain
    ? (await guarded(run, checkout, task.id, () => runTaskChecks(build))).result
    : await runTaskChecks(build);
  const failed = record(build, checked).filter(({ passed }) => !passed);
  const cause = failed.length > 0 ? "check" : "contract";
  if (!inMain && mayHaveContracts(run.workspace)) copyOwnFiles(run, checkout);
  failed.push(...(await judgeTaskContracts(run.files(), task, checkout.dir)));
  if (failed.length === 0) return null;
  const output = failedChecksText(failed);
  const summary = cause === "check" ? `\`${firstLine(failed[0]?.command ?? "", 120)}\` fails` : FAILURES[cause];
  return { cause, feedback: `Its changes are still in the tree.\n\n${output}`, verdict: { summary, output } };
}
