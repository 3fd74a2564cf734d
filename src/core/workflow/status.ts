import { attempt, SpecfloError } from "../errors.ts";
import { nextPhase, type Phase, type ProjectStatus } from "../projects/project.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { latestRound, roundFiles } from "../projects/reviews.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { changedSinceApproval } from "../proof/approval-marks.ts";
import { countProofs, type Proof } from "../proof/proof-state.ts";
import { isUnderWay, readAutoState } from "./auto-state.ts";
import { CHECKPOINT_FILE } from "./checkpoint.ts";
import { livingConflicts } from "./living-gates.ts";
import { nextStep } from "./next-step.ts";
import { type BoundaryShape, boundaryShape, type ProgressShape, progressShape } from "./shapes.ts";

export interface ReviewStatus {
  readonly rounds: number;
  readonly latest: number;
  readonly verdict: string;
  readonly open: boolean;
  readonly passing: boolean;
  readonly date: string;
  readonly sha: string;
  readonly reason: string;
  readonly file: string;
}

export interface Status {
  readonly initialized: true;
  readonly active_project: string;
  readonly name: string;
  readonly dir: string;
  readonly phase: Phase;
  readonly status: ProjectStatus;
  readonly next_phase: Phase | null;
  readonly next_step: string;
  readonly checkpoint: string;
  readonly context_threshold_percent: number;
  readonly auto_run: { readonly under_way: boolean };
  readonly shelved_reason?: string;
  readonly progress?: ProgressShape;
  readonly proof?: Readonly<Record<Proof, number>>;
  readonly milestone?: { readonly id: string; readonly title: string; readonly done: number; readonly total: number };
  readonly boundary?: BoundaryShape;
  readonly review?: ReviewStatus;
  readonly changed_since_approval: readonly string[];
  /** Living requirements that the project changes, and that another has changed or means to. */
  readonly living_conflicts: readonly string[];
}

export function statusOf(files: ProjectFiles): Status {
  const { slug, name, phase, status, shelvedReason } = files.project;
  const { context_threshold_percent, test_command } = files.workspace.config;
  const plan = phase === "plan" || phase === "execute" ? files.plan : null;
  const schedule = plan && scheduleOf(plan);
  const current = schedule?.current;
  const autoState = attempt(() => readAutoState(files));
  return {
    initialized: true,
    active_project: slug,
    name,
    dir: files.dir,
    phase,
    status,
    next_phase: nextPhase(phase),
    next_step: nextStep(files).text,
    checkpoint: files.label(CHECKPOINT_FILE),
    context_threshold_percent,
    auto_run: { under_way: status === "active" && !(autoState instanceof SpecfloError) && isUnderWay(autoState) },
    shelved_reason: shelvedReason ?? undefined,
    progress: plan ? progressShape(plan) : undefined,
    proof: plan ? countProofs(plan.tasks, test_command) : undefined,
    milestone: current
      ? { id: current.milestone.id, title: current.milestone.title, done: current.done, total: current.members.length }
      : undefined,
    boundary: (schedule && boundaryShape(schedule)) ?? undefined,
    review: reviewStatus(files),
    changed_since_approval: changedSinceApproval(files),
    living_conflicts: livingConflicts(files),
  };
}

function reviewStatus(files: ProjectFiles): ReviewStatus | undefined {
  const round = latestRound(files, "code");
  if (!round) return undefined;
  const { number, verdict, passing, date, sha, reason, file } = round;
  return {
    rounds: roundFiles(files, "code").length,
    latest: number,
    verdict,
    open: verdict === "",
    passing,
    date,
    sha,
    reason,
    file,
  };
}
