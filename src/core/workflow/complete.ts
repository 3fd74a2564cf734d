import { withEol } from "../documents/lines.ts";
import { firstLine } from "../documents/values.ts";
import { SUITE_ID } from "../ledger/events.ts";
import { readLedger } from "../ledger/ledger.ts";
import type { Target } from "../projects/catalog.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { closeRound, startRound } from "../projects/review-rounds.ts";
import { latestRound, reviewIssue } from "../projects/reviews.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { validate } from "../projects/validate.ts";
import { describeChange, requirePerson, unapprovedChanges } from "../proof/approvals.ts";
import { planProject, type Waiver } from "../proof/check-plan.ts";
import { gatherEvidence, type Outcome, recordEvidence, refreshProofs } from "../proof/evidence.ts";
import type { CheckOptions } from "../proof/run-checks.ts";
import { today } from "../workspace/clock.ts";
import { headCommit } from "../workspace/git.ts";
import { changeProject, stageConfig } from "./change.ts";
import { CONTRACTS_ID, judgeProjectContracts } from "./contract-gates.ts";
import { filesOfFix, fillFiles, returnTarget } from "./quick-ending.ts";
import { requiredReviewDue, unansweredVerdict } from "./review-gates.ts";

export interface Completion {
  readonly outcome: "completed" | "refused";
  readonly issues: readonly string[];
  readonly results: readonly Outcome[];
  readonly waived: readonly Waiver[];
  readonly files: ProjectFiles;
  readonly notes: readonly string[];
}

export interface CompletionOptions extends CheckOptions {
  /** Completes without `test_command`, for this reason. */
  readonly waive?: string;
  /** Checks that passed on this very tree a moment ago. */
  readonly justPassed?: readonly Outcome[];
}

/** A quick project that nobody began to review needs no review. */
const skipsReview = (files: ProjectFiles): boolean => files.project.quick && latestRound(files, "code") === null;

function completionIssues(files: ProjectFiles): readonly string[] {
  if (files.project.phase !== "execute") return ["The project was reopened meanwhile. See `specflo next`."];
  const allDone = skipsReview(files) && files.plan !== null && scheduleOf(files.plan).allDone;
  const { issues } = validate(files, allDone ? "plan" : "execute");
  if (issues.length > 0) return issues;
  const events = readLedger(files.dir);
  const due = requiredReviewDue(files);
  const reviews = [due && reviewIssue(files, due), unansweredVerdict(files, events)];
  return [...reviews.flatMap((issue) => issue ?? []), ...unapprovedChanges(files, events).map(describeChange)];
}

/** Runs every check on the final tree with no lock held, then completes only if the gate and the checks still stand. */
export async function complete(target: Target, files: ProjectFiles, options: CompletionOptions): Promise<Completion> {
  const { waive, justPassed = [] } = options;
  const skipSuite = waive !== undefined;
  if (skipSuite) requirePerson("a waiver", waive);
  const issues = completionIssues(files);
  if (issues.length > 0) return { outcome: "refused", issues, results: [], waived: [], files, notes: [] };

  const due = planProject(files, { skipSuite }).checks.filter(
    ({ command }) => !justPassed.some((done) => done.command === command),
  );
  const run = await gatherEvidence(files, due, options);
  const results = [...run.results, ...(await judgeProjectContracts(files, options))];
  const commit = run.results.length > 0 ? run.commit : headCommit(options.cwd ?? files.workspace.root);
  const touched = await filesOfFix(files, options.cwd);
  const { result, draft, notes } = changeProject(target, (project) => {
    recordEvidence(project, run);
    refreshProofs(project, run.results);
    const plan = planProject(project, { skipSuite });
    const ran = new Set([...justPassed, ...run.results].map(({ command }) => command));
    const late = [
      ...results.filter(({ passed }) => !passed).map(describeFailure),
      ...plan.checks
        .filter(({ command }) => !ran.has(command))
        .map(() => "A check was edited while the others ran. Run `specflo advance` again."),
      ...completionIssues(project),
    ];
    const suite = project.workspace.config.test_command;
    const suiteWaiver = skipSuite && suite !== null ? [{ id: SUITE_ID, reason: waive, checks: [suite] }] : [];
    if (late.length === 0) {
      fillFiles(project, touched);
      markComplete(project, commit, suiteWaiver);
    }
    return { issues: late, waived: [...plan.waived, ...suiteWaiver] };
  });
  return {
    outcome: result.issues.length > 0 ? "refused" : "completed",
    ...result,
    results,
    files: draft,
    notes,
  };
}

function describeFailure({ command, ids }: Outcome): string {
  if (ids.includes(CONTRACTS_ID)) return "The contracts fail on the final tree.";
  if (ids.length > 0)
    return `The check of ${ids.slice(0, 10).join(", ")} fails on the final tree: ${firstLine(command)}`;
  return `test_command fails: ${firstLine(command)}. If it was red before this project, a person may run \`specflo advance --waive REASON\`.`;
}

function markComplete(draft: ProjectDraft, commit: string | null, waivers: readonly Waiver[]): void {
  const date = today(draft.now);
  if (skipsReview(draft)) {
    startRound(draft, "code");
    closeRound(draft, "code", {
      verdict: "waived",
      reason: "A quick fix, which has no review",
      sha: commit?.slice(0, 7) ?? "",
    });
  }
  for (const name of ["brainstorm", "spec"] as const) {
    const document = draft.document(name);
    if (!document) continue;
    const old =
      /^\r?\n> Complete \(.*\r?\n/.exec(document.text.slice(document.bodyStart, document.bodyStart + 500))?.[0] ?? "";
    const banner = `\n> Complete (${date}). This records what was planned; the code may have moved on since.\n`;
    draft.splice(name, [
      { start: document.bodyStart, end: document.bodyStart + old.length, text: withEol(banner, document.eol) },
    ]);
  }
  const returnTo = draft.workspace.config.active_project === draft.slug ? returnTarget(draft) : null;
  if (returnTo) {
    stageConfig(draft, { active_project: returnTo });
    draft.notes.push(`${returnTo} is the active project again.`);
  }
  draft.setProject({ status: "complete", completed: date });
  for (const { id, reason, checks } of waivers) draft.record({ event: "waiver", ids: [id], reason, checks });
  draft.record({ event: "phase", from: "execute", to: "complete", commit });
}
