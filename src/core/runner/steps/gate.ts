import type { FailureCause } from "../../ledger/run-events.ts";
import type { Task } from "../../projects/entries.ts";
import { planChecks } from "../../proof/check-plan.ts";
import { type CheckRun, gatherEvidence, type Outcome, recordEvidence } from "../../proof/evidence.ts";
import { judgeTaskContracts } from "../../workflow/contract-gates.ts";
import type { Checkout } from "../checkout/checkout.ts";
import { guarded } from "../checkout/guard.ts";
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
}

/** Checks run the builder's code, so they are guarded as the builder is. */
async function runTaskChecks({ run, task, checkout }: Build): Promise<readonly Outcome[]> {
  const files = run.files();
  const options = { cwd: checkout.dir, signal: run.options.signal };
  run.progress(task.id, { doing: "running its checks" });
  const checks = planChecks([task], run.workspace.config.test_command);
  const { result } = await guarded(
    run,
    checkout,
    task.id,
    (): Promise<CheckRun> => gatherEvidence(files, checks, options),
  );
  run.stopIfInterrupted();
  run.change((draft) => recordEvidence(draft, result));
  return result.results;
}

export async function checkBeforeBuilding(build: Build): Promise<void> {
  const items = (await runTaskChecks(build)).flatMap(({ passed, command }) => (passed ? command : []));
  if (items.length > 0) build.run.record("flag", build.task.id, { kind: "already-green", items });
}

/** Null if the task's checks pass and it breaks no contract. */
export async function gate(build: Build): Promise<Failure | null> {
  const failed = (await runTaskChecks(build)).filter(({ passed }) => !passed);
  const cause = failed.length > 0 ? "check" : "contract";
  failed.push(...(await judgeTaskContracts(build.run.files(), build.task, build.checkout.dir)));
  if (failed.length === 0) return null;
  return { cause, feedback: `Its changes are still in the tree.\n\n${failedChecksText(failed)}` };
}
