import { firstLine } from "../documents/values.ts";
import { ofFlag, type ReviewSubject } from "../projects/reviews.ts";
import { describeChange } from "../proof/approvals.ts";
import { describeEvidence } from "../proof/trace.ts";

import type { ReviewBrief } from "./review-brief.ts";

const ASKS: Readonly<Record<ReviewSubject, string>> = {
  spec: "Find requirements that cannot be tested, that contradict a decision or the codebase, or that are missing.",
  plan: "Find requirements that no task really delivers, checks that would pass with the work undone, and wrong ordering.",
  code: "Read the change against each requirement. Passing checks show only what they test: look for what they miss.",
};

export function reviewBriefText(brief: ReviewBrief): string {
  const { project, of, commits, last_round } = brief;
  const section = (title: string, lines: readonly string[]): string =>
    lines.length > 0 ? `## ${title}\n${lines.join("\n").trimEnd()}` : "";
  const evidence = brief.entries.flatMap(({ id, text, proof, progress, checks }) => [
    `- ${id} ${firstLine(text)}${progress ? ` [${proof ?? progress}]` : ""}`,
    ...checks.map((check) => `  - ${firstLine(check.command)}: ${describeEvidence(check.evidence)}`),
  ]);
  const range =
    commits?.range &&
    `${commits.range}\n\`git diff ${commits.base?.slice(0, 12)}\` shows it with uncommitted edits, and \`git status\` lists new files.`;
  return [
    `# Review of the ${of}: ${project}\n${ASKS[of]}\nChange nothing. Give your findings and one verdict, ready-to-merge or changes-requested, for \`specflo review done${ofFlag(of)} --verdict VERDICT --file REPORT\`.`,
    ...Object.entries(brief.context).map(([title, text]) => section(title, [text])),
    section("Decisions", brief.decisions),
    section("Requirements", brief.requirements),
    section("Promised until now", brief.promised),
    section("Tasks", brief.tasks),
    section("Commits", commits ? [range ?? "There is no commit range; review the working tree."] : []),
    section("Evidence", evidence),
    section(
      "Waivers",
      brief.waivers.map(({ id, reason }) => `- ${id}: ${firstLine(reason, 500)}`),
    ),
    section("Changed since approval", [
      ...brief.changed_since_approval.map((id) => `- ${id} was edited`),
      ...brief.added_since_approval.map((id) => `- ${id} was added`),
      ...brief.dropped.map(
        ({ id, text, reason }) => `- ${id} (${firstLine(text)}) was dropped: ${firstLine(reason, 500)}`,
      ),
      ...brief.overruled.map(
        ({ id, to, superseded_by, text }) =>
          `- ${id} comes from ${to}, which ${superseded_by} replaced: ${firstLine(text, 500)}`,
      ),
      ...brief.approvals.map(({ id, reason }) => `- A person accepted the change to ${id}: ${firstLine(reason, 500)}`),
      ...brief.unapproved_checks.map((change) => `- ${describeChange(change)}`),
    ]),
    section(
      "Warnings",
      brief.warnings.slice(0, 50).map((warning) => `- ${warning}`),
    ),
    section(
      "Last round",
      last_round ? [`${last_round.file}: ${last_round.verdict}`, last_round.text.replace(/^/gm, "> ")] : [],
    ),
  ]
    .filter(Boolean)
    .join("\n\n");
}
