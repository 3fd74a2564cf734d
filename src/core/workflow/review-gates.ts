import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { latestRound, type ReviewSubject, reviewIssue } from "../projects/reviews.ts";

/**
 * The first of `required_reviews` that holds the project back. The spec's verdict must stand to the end. The plan's must
 * stand at its own gate and after that only have been given, since executing adds tasks.
 */
export function requiredReviewDue(files: ProjectFiles): ReviewSubject | null {
  const { phase, quick } = files.project;
  const required = quick || phase === "brainstorm" ? [] : files.workspace.config.required_reviews;
  if (required.includes("spec") && reviewIssue(files, "spec")) return "spec";
  if (!required.includes("plan") || phase === "spec") return null;
  const round = latestRound(files, "plan");
  const given = round?.verdict === "ready-to-merge" || round?.verdict === "waived";
  return (phase === "plan" ? round?.passing : given) ? null : "plan";
}

/** Deleting or retyping a round that asked for changes does not answer it; only a later round does. */
export function unansweredVerdict(files: ProjectFiles, events: readonly LedgerEvent[]): string | null {
  const last = eventsOf(events, "verdict").findLast(({ of }) => of === "code");
  if (last?.verdict !== "changes-requested" || (latestRound(files, "code")?.number ?? 0) > last.round) return null;
  return `The ledger shows that review round ${last.round} asked for changes. Open a new round with \`specflo review start\`.`;
}
