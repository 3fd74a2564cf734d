import { textField } from "../documents/entry-edits.ts";
import { summarizeIds } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { openProject, type Target } from "../projects/catalog.ts";
import { claimOf } from "../projects/claims.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import { findActiveTask } from "../projects/lookup.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { moveTask, renewClaim } from "../projects/task-state.ts";
import { requirePerson } from "../proof/approvals.ts";
import { planChecks } from "../proof/check-plan.ts";
import { type CheckRun, gatherEvidence, type Outcome, recordEvidence } from "../proof/evidence.ts";
import { commandsOf, earnedProof, type Proof, proofField } from "../proof/proof-state.ts";
import type { CheckOptions } from "../proof/run-checks.ts";
import { type Advance, advance } from "./advance.ts";
import { changeProject, requireOpen } from "./change.ts";
import { judgeTaskContracts, noteTaskDone } from "./contract-gates.ts";

export interface FinishOptions extends CheckOptions {
  /** By default, the one task in progress, or the one that `by` has claimed. */
  readonly id?: string;
  readonly by?: string;
  /** Closes the task without running anything, for this reason. */
  readonly waive?: string;
}

export interface Finish {
  readonly id: string;
  /** Null if the task stays in progress, for the reason in `refusal`. */
  readonly proof: Proof | null;
  readonly refusal: string | null;
  readonly results: readonly Outcome[];
  readonly files: ProjectFiles;
  /** For the last task of a quick project. */
  readonly completion: Advance | null;
}

/** Runs a task's checks with no lock held, and marks it done only if they passed and are still its checks. */
export async function finishTask(target: Target, options: FinishOptions): Promise<Finish> {
  const files = openProject(target);
  requireOpen(files.project);
  const { waive } = options;
  if (waive !== undefined) requirePerson("a waiver", waive);
  const task = requireInProgress(
    options.id === undefined ? onlyTaskInProgress(files, options.by) : findActiveTask(files, options.id),
  );
  const claim = options.by === undefined ? null : claimOf(task, new Date());
  if (claim && !claim.lapsed && claim.by !== options.by) {
    throw new SpecfloError(
      "claimed",
      `${task.id} is claimed by ${firstLine(claim.by, 40)}. \`specflo task reopen ${task.id}\` frees it.`,
    );
  }
  const run = await gatherEvidence(
    files,
    waive === undefined ? planChecks([task], files.workspace.config.test_command) : [],
    options,
  );
  const broken = waive === undefined ? await judgeTaskContracts(files, task, options.cwd) : [];

  const pinned = { ...target, name: files.slug };
  const { result, draft } = changeProject(pinned, (project) =>
    judge(project, findActiveTask(project, task.id), run, broken.length > 0, waive),
  );
  if (result.proof) await noteTaskDone(files, task.id, options.cwd);
  const completes = draft.project.quick && scheduleOf(draft.requirePlan()).allDone;
  const completion = completes
    ? await advance(pinned, { ...options, waive: undefined, justPassed: run.results })
    : null;
  return {
    id: task.id,
    ...result,
    results: [...run.results, ...broken],
    files: completion?.files ?? draft,
    completion,
  };
}

function judge(
  draft: ProjectDraft,
  task: Task,
  run: CheckRun,
  breaksContract: boolean,
  waive?: string,
): Pick<Finish, "proof" | "refusal"> {
  requireInProgress(task);
  const suite = draft.workspace.config.test_command;
  const commands = commandsOf(task, suite);
  recordEvidence(draft, run);

  const ran = new Set(run.results.map(({ command }) => command));
  const edited = waive === undefined && ran.symmetricDifference(new Set(commands)).size > 0;
  const cause =
    (edited && "its checks were edited while they ran") ||
    (run.results.some(({ timedOut }) => timedOut) &&
      `a check ran past check_timeout (${draft.workspace.config.check_timeout}). Find what hangs`) ||
    (run.results.some(({ passed }) => !passed) && "a check failed. Mend the code, not the check") ||
    (breaksContract && "it breaks a contract. Mend the code, not the rule");
  if (cause) {
    draft.splice("plan", renewClaim(draft, task));
    return {
      proof: null,
      refusal: `${task.id} is not done: ${cause}. Then run \`specflo task done ${task.id}\` again.`,
    };
  }
  const proof = waive === undefined ? earnedProof(task, suite) : "waived";
  if (waive !== undefined) draft.record({ event: "waiver", ids: [task.id], reason: waive, checks: commands });
  const fields = {
    Proof: proofField(proof, commands),
    Waived: waive === undefined ? null : textField("Waived", waive)[1],
  };
  moveTask(draft, task, "done", fields, { proof });
  return { proof, refusal: null };
}

function requireInProgress(task: Task): Task {
  if (task.progress === "in_progress") return task;
  const way =
    task.progress === "done"
      ? `\`specflo verify ${task.id}\` runs its checks again.`
      : `Run \`specflo task start ${task.id}\` first.`;
  throw new SpecfloError("not-in-progress", `${task.id} is ${task.progress}, not in progress. ${way}`);
}

function onlyTaskInProgress(files: ProjectFiles, by?: string): Task {
  const { inProgress } = scheduleOf(files.requirePlan());
  const [task, ...others] =
    by === undefined ? inProgress : inProgress.filter((held) => claimOf(held, new Date())?.by === by);
  if (!task) throw new SpecfloError("not-in-progress", "No task is in progress. `specflo next` gives the next one.");
  if (others.length === 0) return task;
  const ids = summarizeIds([task, ...others].map(({ id }) => id));
  throw new SpecfloError(
    "ambiguous",
    `Several tasks are in progress: ${ids}. Name one: \`specflo task done ${task.id}\`.`,
  );
}
