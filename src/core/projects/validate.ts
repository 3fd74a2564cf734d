import type { Document, Span } from "../documents/document.ts";
import { summarizeIds } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { ARTIFACTS, type ArtifactName } from "./artifacts.ts";
import type { Traced } from "./entries.ts";
import { IMPORTED_KEY, isImported, overlapWarnings } from "./living-links.ts";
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
    for (const issue of proseIssues(name, document, entries)) projectGaps(files, findings).push(issue);
    return phase === "execute" && findings.issues.length === 0 ? completionIssues(files) : findings.issues;
  });
  return { ...findings, issues: issues instanceof SpecfloError ? [issues.message] : issues };
}

/** What another tool does not ask for must not stop a project that came from it. */
function projectGaps({ project }: ProjectFiles, { issues, warnings }: Findings): string[] {
  return project.keys.has(IMPORTED_KEY) ? warnings : issues;
}

/** Each checks an artifact's entries, and returns them. */
const RULES: Readonly<Record<ArtifactName, (files: ProjectFiles, findings: Findings) => readonly Traced[]>> = {
  brainstorm(files, findings) {
    const { decisions } = files;
    if (decisions.length === 0)
      projectGaps(files, findings).push("No decision is recorded. Add one with `specflo decision add`.");
    return decisions;
  },
  spec(files, { issues, warnings }) {
    const { requirements } = files;
    warnings.push(...overlapWarnings(files));
    if (requirements.length === 0) issues.push("No requirement is recorded. Add one with `specflo requirement add`.");
    for (const { id, active, acceptance, entry } of requirements) {
      if (active && acceptance.trim() === "")
        (isImported(entry) ? warnings : issues).push(
          `${id} has no Acceptance. Set it with \`specflo requirement edit\`.`,
        );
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
