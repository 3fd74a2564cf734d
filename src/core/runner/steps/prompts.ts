import { firstLine } from "../../documents/values.ts";
import { resolvePrompt } from "../../harnesses/roles/resolve.ts";
import { readLedger } from "../../ledger/ledger.ts";
import { runHistory } from "../../ledger/run-history.ts";
import { describeRunStep } from "../../ledger/run-step-text.ts";
import type { ArtifactName } from "../../projects/artifacts.ts";
import type { Task } from "../../projects/plan.ts";
import { NO_SUMMARY } from "../../projects/project.ts";
import type { ProjectFiles } from "../../projects/project-files.ts";
import type { ReviewSubject } from "../../projects/reviews.ts";
import type { CheckResult } from "../../proof/run-checks.ts";
import { briefOf, briefText } from "../../workflow/brief.ts";
import { reviewBriefOf } from "../../workflow/review-brief.ts";
import { reviewBriefText } from "../../workflow/review-brief-text.ts";

const UNATTENDED =
  "You are one step of an unattended run, and nobody can answer a question. Do not commit, push, publish or open a pull request.";

const joined = (...parts: readonly (string | null | false)[]): string => `${parts.filter(Boolean).join("\n\n")}\n`;

/** Output and findings are quoted, so that no line of them reads as one of ours. */
export const quoted = (text: string): string => text.trim().replace(/^/gm, "> ");

export function failedChecksText(results: readonly CheckResult[]): string {
  return results
    .filter(({ passed }) => !passed)
    .map(({ command, exitCode, timedOut, tail }) => {
      const how = timedOut ? "timed out" : `exited ${exitCode}`;
      return `This ${how}: ${firstLine(command, 500)}${tail && `\n${quoted(tail)}`}`;
    })
    .join("\n\n");
}

export function builderPrompt(files: ProjectFiles, task: Task, feedback: string | null): string {
  const brief = briefOf(files, task);
  const own = brief.task && { ...brief.task, progress: "in_progress", claim: null };
  return joined(
    resolvePrompt(files.workspace.root, "builder").text,
    `# This step\n${UNATTENDED} The task is started for you. When you stop, the run runs its checks, marks it done and commits. Edits to the plan, the contracts, the config or the ledger are undone.`,
    `# Brief\n${briefText({ ...brief, task: own, boundary: null })}`,
    feedback && `# The last attempt failed\n${feedback}`,
  );
}

export function coachPrompt(files: ProjectFiles, phase: ArtifactName, wanted: string): string {
  const { name, summary } = files.project;
  return joined(
    resolvePrompt(files.workspace.root, "coach", phase).text,
    `# This step\n${UNATTENDED} Where the above says to ask or wait, take the choice that the code and the decisions best support, and record it as a decision. Write the ${phase} and no code, and stop once \`specflo validate ${phase}\` passes: the run advances the project.`,
    `# Project\n${quoted([name, summary !== NO_SUMMARY && summary].filter(Boolean).join("\n"))}`,
    `# What is needed\n${wanted}`,
  );
}

const FINDINGS = `Each finding becomes a task for a builder, so give it a check that fails until it is mended:
{"verdict": "changes-requested", "findings": [{"text": "what to do", "acceptance": "what then holds", "check": "a shell command", "from": "REQ-01"}]}`;

export function reviewerPrompt(files: ProjectFiles, of: ReviewSubject, feedback: string | null): string {
  const { root } = files.workspace;
  const flags = runHistory(readLedger(files.dir))
    .steps.filter(({ step }) => of === "code" && step === "flag")
    .map((flag) => `- ${[...flag.ids, firstLine(describeRunStep(flag), 1000)].join(": ")}`);
  return joined(
    resolvePrompt(root, of === "code" ? "reviewer" : "adversary").text,
    reviewBriefText(reviewBriefOf(files, of, root)),
    flags.length > 0 && `## Look at these first\n${[...new Set(flags)].join("\n")}`,
    `# This step\n${UNATTENDED} The run records the round. End your reply with a fenced json block that holds your verdict:\n{"verdict": "ready-to-merge"}`,
    of === "code" ? FINDINGS : 'or {"verdict": "changes-requested"}, with your findings in the text before it.',
    feedback && `# Your last reply could not be used\n${quoted(feedback)}`,
  );
}
