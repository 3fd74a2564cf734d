import { SpecfloError } from "../errors.ts";
import { openProject, type Target } from "../projects/catalog.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import { nextPhase, type Phase } from "../projects/project.ts";
import { reviewIssue } from "../projects/reviews.ts";
import { validate } from "../projects/validate.ts";
import { approveAtGate } from "../proof/approvals.ts";
import { headCommit } from "../workspace/git.ts";
import { changeProject, requireOpen } from "./change.ts";
import { type Completion, type CompletionOptions, complete } from "./complete.ts";
import { requiredReviewDue } from "./review-gates.ts";

export interface Advance extends Omit<Completion, "outcome"> {
  readonly outcome: Completion["outcome"] | "moved" | "already-complete";
  readonly from: Phase;
  readonly to: Phase | null;
}

export async function advance(target: Target, options: CompletionOptions = {}): Promise<Advance> {
  const files = openProject(target);
  const { phase: from, status } = files.project;
  const base = { from, to: nextPhase(from), issues: [], results: [], waived: [], files, notes: [] };
  if (status === "complete") return { ...base, outcome: "already-complete", to: null };
  requireOpen(files.project);
  const pinned = { ...target, name: files.slug };
  if (from === "execute") return { ...base, ...(await complete(pinned, files, options)) };
  if (options.waive !== undefined)
    throw new SpecfloError("invalid-input", "--waive applies only to completion, from the execute phase.");

  const commit = headCommit(options.cwd ?? files.workspace.root);
  const { result: issues, draft, notes } = changeProject(pinned, (project) => passGate(project, from, commit));
  return { ...base, outcome: issues.length > 0 ? "refused" : "moved", issues, files: draft, notes };
}

function passGate(draft: ProjectDraft, from: Exclude<Phase, "execute">, commit: string | null): readonly string[] {
  if (draft.project.phase !== from)
    return [`The project has just moved to its ${draft.project.phase} phase. See \`specflo next\`.`];
  const { issues } = validate(draft, from);
  const due = issues.length === 0 ? requiredReviewDue(draft) : null;
  const review = due && reviewIssue(draft, due);
  if (review || issues.length > 0) return review ? [review] : issues;

  const to = nextPhase(from) ?? "execute";
  approveAtGate(draft, from);
  if (to !== "execute") draft.ensureArtifact(to);
  draft.setProject({ phase: to });
  draft.record({ event: "phase", from, to, commit });
  return [];
}
