import type { Document, Span } from "../documents/document.ts";
import { summarizeIds } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { ARTIFACTS, type ArtifactName } from "./artifacts.ts";
import type { Traced } from "./entries.ts";
import { findPlaceholders } from "./placeholders.ts";
import type { Phase } from "./project.ts";
import { missingArtifact, type ProjectFiles } from "./project-files.ts";
import { proseOf } from "./prose.ts";
import { reviewIssue } from "./reviews.ts";
import { type Findings, validateTasks } from "./validate-tasks.ts";

/** Reads documents and runs nothing. A file that cannot be parsed is an issue like any other. */
export function validate(files: ProjectFiles, phase: Phase): Findings {
  const findings: Findings = { issues: [], warnings: [], notes: [] };
  const name = phase === "execute" ? "plan" : phase;
  const issues = attempt(() => {
    const document = files.document(name);
    if (!document) return [missingArtifact(name)];
    const entries = RULES[name](files, findings);
    const found = findings.issues.concat(proseIssues(name, document, entries));
    return phase === "execute" && found.length === 0 ? completionIssues(files) : found;
  });
  return { ...findings, issues: issues instanceof SpecfloError ? [issues.message] : issues };
}

/** Each checks an artifact's entries, and returns them. */
const RULES: Readonly<Record<ArtifactName, (files: ProjectFiles, findings: Findings) => readonly Traced[]>> = {
  brainstorm({ decisions }, { issues }) {
    if (decisions.length === 0) issues.push("No decision is recorded. Add one with `specflo decision add`.");
    return decisions;
  },
  spec({ requirements }, { issues }) {
    if (requirements.length === 0) issues.push("No requirement is recorded. Add one with `specflo requirement add`.");
    for (const { id, active, acceptance } of requirements) {
      if (active && acceptance.trim() === "")
        issues.push(`${id} has no Acceptance. Set it with \`specflo requirement edit\`.`);
    }
    return requirements;
  },
  plan(files, findings) {
    validateTasks(files, findings);
    return files.requirePlan().allTasks;
  },
};

const NOT_CONTENT = ["check", "note", "blocked", "waived"];

function proseIssues(name: ArtifactName, document: Document, entries: readonly Traced[]): string[] {
  const sections = ARTIFACTS[name].sections.flatMap(({ heading, needed }) => {
    const prose = needed ? proseOf(document, heading) : "";
    if (prose !== null && (prose !== "" || needed !== "filled")) return [];
    const fix = `specflo section set ${name} "${heading}" --text "..."`;
    return [`The section "${heading}" is ${prose === null ? "missing" : "empty"}. Write it with \`${fix}\`.`];
  });
  const ignored = (): Span[] =>
    entries.flatMap(({ active, entry }): readonly Span[] =>
      active ? entry.fields.filter(({ key }) => NOT_CONTENT.includes(key)) : [entry],
    );
  const placeholders = findPlaceholders(document, ignored).map(
    ({ line, word }) => `${document.file}:${line}: the placeholder ${word} stands in for content. Replace it.`,
  );
  return sections.concat(placeholders);
}

function completionIssues(files: ProjectFiles): string[] {
  const open = files.requirePlan().tasks.flatMap(({ id, progress }) => (progress === "done" ? [] : id));
  if (open.length > 0) return [`Not done yet: ${summarizeIds(open, 50)}. \`specflo next\` gives the next task.`];
  const issue = reviewIssue(files, "code");
  return issue ? [issue] : [];
}
