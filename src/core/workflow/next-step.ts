import { summarizeIds } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import type { ArtifactName } from "../projects/artifacts.ts";
import { isArchived } from "../projects/catalog.ts";
import { CLAIMANT, claimOf, currentTask, freeTasks, heldTasks } from "../projects/claims.ts";
import type { Plan, Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { latestRound, ofFlag, type ReviewSubject, reviewIssue } from "../projects/reviews.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { blockedReason } from "../projects/task-state.ts";
import { validate } from "../projects/validate.ts";
import { markedAsWeakened } from "../proof/approval-marks.ts";
import { proofOf } from "../proof/proof-state.ts";
import { requiredReviewDue } from "./review-gates.ts";

export type Action = "write" | "mend" | "start-task" | "finish-task" | "verify" | "review" | "advance" | "none";

/** Why no task is ready. */
export type Idle = "blocked" | "claimed" | "waiting-on-review" | "other-branch" | "shelved" | "complete" | "no-project";

export interface Step {
  readonly action: Action;
  readonly reason: Idle | null;
  /** A sentence or two that name the command to run. */
  readonly text: string;
  readonly task: Task | null;
  /** What stands between the artifact and its gate. */
  readonly issues: readonly string[];
}

export function step(action: Action, text: string, rest: Partial<Step> = {}): Step {
  return { action, text, reason: null, task: null, issues: [], ...rest };
}

/** Someone who asks for work, and so passes over what others have claimed. An unnamed one holds no claim. */
export interface Worker {
  readonly name: string | null;
  /** Files that tasks of other projects hold. */
  readonly heldElsewhere?: readonly string[];
}

/** The one thing to do now. Every command that says what is next asks this. */
export function nextStep(files: ProjectFiles, worker?: Worker, now: Date = new Date()): Step {
  const { slug, phase, status } = files.project;
  if (status === "complete") {
    const state = isArchived(files)
      ? "is archived."
      : `is complete. \`specflo archive ${slug}\` merges it into the living specs.`;
    return step("none", `The project ${state} \`specflo new "NAME"\` starts another.`, { reason: "complete" });
  }
  if (status === "shelved")
    return step("none", `The project is shelved. \`specflo resume ${slug}\` picks it back up.`, { reason: "shelved" });
  if (phase !== "execute") return artifactStep(files, phase);
  const { plan } = files;
  if (plan && scheduleOf(plan).allDone) return closingStep(files, plan);
  return (plan && taskStep(plan, worker, now)) ?? mendStep(files);
}

const WRITING: Readonly<Record<ArtifactName, string>> = {
  brainstorm:
    'Settle the open questions with the user, and record each answer: `specflo decision add --text "..." --rationale "..."`.',
  spec: 'Turn the decisions into testable requirements: `specflo requirement add --text "..." --acceptance "..." --from D-01`. `specflo spec find TEXT` shows what already holds.',
  plan: "Cut the requirements into tasks, each with a check that fails until it is built: `specflo task add --batch -`.",
};

function artifactStep(files: ProjectFiles, phase: ArtifactName): Step {
  const { issues } = validate(files, phase);
  const begun = /^#+ *[a-z]+-\d/im.test(files.text(`${phase}.md`) ?? "");
  if (issues.length > 0 && !begun && files.text(`${phase}.md`) !== null)
    return step("write", WRITING[phase], { issues });
  if (issues.length > 0) return step("write", describeIssues(issues, phase), { issues });
  const required = requiredReviewDue(files);
  return (
    (required && reviewStep(files, required)) ??
    step(
      "advance",
      `The ${phase} passes its gate. ${phase === "spec" ? outdatedAdvice(files) : ""}Once it is whole, run \`specflo advance\`.`,
    )
  );
}

function outdatedAdvice({ decisions, requirements }: ProjectFiles): string {
  const superseded = new Set(decisions.flatMap(({ id, active }) => (active ? [] : id)));
  const ids = requirements.flatMap(({ id, active, from }) =>
    active && from.some((source) => superseded.has(source)) ? id : [],
  );
  return ids.length > 0 ? `First look again at what comes from a superseded decision: ${summarizeIds(ids)}. ` : "";
}

function describeIssues([first = "", ...rest]: readonly string[], phase: string): string {
  return firstLine(first, 400) + (rest.length > 0 ? ` (\`specflo validate ${phase}\` lists ${rest.length} more.)` : "");
}

function mendStep(files: ProjectFiles): Step {
  const { issues } = validate(files, "plan");
  return step("mend", `No task can start. ${describeIssues(issues, "plan")}`, { reason: "blocked", issues });
}

function taskStep(plan: Plan, worker: Worker | undefined, now: Date): Step | null {
  const held = heldTasks(plan, now);
  const task = worker
    ? (held.find((candidate) => (claimOf(candidate, now)?.by ?? null) === worker.name) ??
      freeTasks(plan, now, worker.heldElsewhere).next().value)
    : currentTask(plan, now);
  if (task) {
    const claim = claimOf(task, now);
    const name = `${task.id} (${firstLine(task.text, 80)}${claim && !claim.lapsed ? `; claimed by ${firstLine(claim.by, 40)}` : ""})`;
    if (claim?.by === CLAIMANT) {
      const text = `A run has ${name} in hand. If that run was killed, \`specflo run\` clears up and goes on.`;
      return step("finish-task", text, { task });
    }
    if (task.progress === "in_progress")
      return step("finish-task", `Finish ${name}, then run \`specflo task done ${task.id}\`.`, { task });
    return step("start-task", `Start ${name} with \`specflo task start ${task.id}\`.`, { task });
  }
  if (held.length > 0 || scheduleOf(plan).ready.length > 0) {
    const holders = held.map((other) => `${other.id} (${firstLine(claimOf(other, now)?.by ?? "in progress", 40)})`);
    const text = `All that is ready is held or waits on held work: ${summarizeIds(holders) || "another project's"}. If one is yours, pass its name with --as. Otherwise ask again later; \`specflo task reopen ID\` frees a claim.`;
    return step("none", text, { reason: "claimed" });
  }
  const blocked = plan.tasks.filter(({ progress }) => progress === "blocked");
  if (blocked.length === 0) return null;
  const causes = blocked
    .slice(0, 6)
    .map((other) => `${other.id} (${firstLine(blockedReason(other) ?? "no reason given", 120)})`);
  const text = `What is left is blocked: ${causes.join(", ")}${blocked.length > 6 ? " and more" : ""}. Once the cause is gone, run \`specflo task reopen ${blocked[0]?.id}\`.`;
  return step("none", text, { reason: "blocked" });
}

function closingStep(files: ProjectFiles, plan: Plan): Step {
  const { issues } = validate(files, "plan");
  if (issues.length > 0) return step("mend", describeIssues(issues, "plan"), { issues });
  const stale = plan.tasks.flatMap((task) =>
    proofOf(task, files.workspace.config.test_command) === "stale" ? task.id : [],
  );
  if (stale.length > 0)
    return step("verify", `The proof of ${summarizeIds(stale)} is stale. Run \`specflo verify\`, and mend what fails.`);
  const unreviewed = files.project.quick && latestRound(files, "code") === null;
  const review = unreviewed ? null : reviewStep(files, requiredReviewDue(files) ?? "code");
  if (review) return review;
  const [weakened] = markedAsWeakened(files);
  if (weakened) {
    const gone = files.traced.some(({ id, active }) => id === weakened && !active);
    const text = `An approved check of ${weakened}${gone ? ", which was dropped or superseded," : ""} no longer runs; \`specflo review brief\` shows old and new. Put it back, or ask a person to run \`specflo approve ${weakened} --reason TEXT\`.`;
    return step("mend", text, { reason: "blocked" });
  }
  return step("advance", "Run `specflo advance`. It runs every check again and completes the project.");
}

function reviewStep(files: ProjectFiles, of: ReviewSubject): Step | null {
  const issue = reviewIssue(files, of);
  if (!issue) return null;
  const mending = latestRound(files, of)?.verdict === "changes-requested";
  const text = mending
    ? issue
    : `${issue} A reviewer in a fresh context works from \`specflo review brief${ofFlag(of)}\`.`;
  return step("review", text, { reason: "waiting-on-review" });
}
