import { posix } from "node:path";
import { insertBlocks, requireFieldSize } from "../documents/entry-edits.ts";
import { findSection } from "../documents/sections.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { ARTIFACT_NAMES } from "../projects/artifacts.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import { ENTRY_KINDS } from "../projects/entry-kinds.ts";
import { freeName } from "../projects/free-name.ts";
import { IMPORTED_KEY } from "../projects/living-links.ts";
import { NO_SUMMARY, PHASES, PROJECT_FILE, projectText } from "../projects/project.ts";
import { setProse } from "../projects/prose.ts";
import { approveAtGate } from "../proof/approvals.ts";
import { headline } from "../specs/import/markdown.ts";
import type { SourceProject } from "../specs/import/model.ts";
import type { ProjectEntries } from "../specs/import/project-entries.ts";
import type { Source } from "../specs/import/source.ts";
import { today } from "../workspace/clock.ts";

const DATE = /^\d{4}-\d\d-\d\d$/;

/** Fills the draft of a project that does not exist yet. The gates before its phase count as passed. */
export function stageProject(
  draft: ProjectDraft,
  project: SourceProject,
  { blocks }: ProjectEntries,
  origin: string,
): void {
  const { name, archived, priority, branch, prose } = project;
  const phase = archived === undefined ? project.phase : "execute";
  const keys = {
    name,
    slug: archived ? draft.slug.slice(archived.length + 1) : draft.slug,
    created: DATE.test(project.created ?? "") ? project.created : today(draft.now),
    phase,
    status: archived === undefined ? "active" : "complete",
    summary: headline(prose.map(([, , text]) => text.replace(/^#.*/gm, "").trim()).find(Boolean) ?? "") || NO_SUMMARY,
    completed: archived || undefined,
    priority: priority ?? undefined,
    branch: requireFieldSize("The branch", branch ?? "") || undefined,
    [IMPORTED_KEY]: origin,
  };
  draft.stage(PROJECT_FILE, projectText(name, phase, keys));
  const reached = PHASES.indexOf(phase);
  for (const artifact of ARTIFACT_NAMES.slice(0, reached + 1)) draft.ensureArtifact(artifact);
  for (const [artifact, heading, text] of prose) {
    if (text !== "" && draft.document(artifact)) setProse(draft, artifact, heading, text);
  }
  for (const kind of Object.values(ENTRY_KINDS).filter((candidate) => blocks[candidate.name].length > 0)) {
    draft.ensureArtifact(kind.artifact);
    const document = draft.requireDocument(kind.artifact);
    const own = findSection(document, kind.section);
    const at = own?.end ?? findSection(document, "Tasks")?.start ?? document.text.length;
    draft.splice(kind.artifact, [
      insertBlocks(document, at, [...(own ? [] : [`## ${kind.section}\n`]), ...blocks[kind.name]]),
    ]);
  }
  if (archived === undefined) for (const gate of ARTIFACT_NAMES.slice(0, reached)) approveAtGate(draft, gate);
}

export interface Copies {
  /** Text by file name. */
  readonly kept: ReadonlyMap<string, string>;
  /** Why each of the others stays behind. */
  readonly left: readonly string[];
}

/** Whole copies of a source's files, so that nothing is lost for having no field. Names are flat, as `doc show` takes them. */
export function copiesOf(source: Source, files: readonly string[], folder: string, prefix: string): Copies {
  const [kept, left] = [new Map<string, string>(), [] as string[]];
  for (const file of files) {
    // A hidden file that is not the tool's own may be anything, such as an `.env`.
    const isHidden = /(?:^|\/)\.(?!openspec\.yaml$|config\.kiro$)[^/]*$/.test(file);
    const text = isHidden ? null : attempt(() => source.text(file));
    if (text === null || text instanceof SpecfloError) {
      left.push(`Not copied: ${text?.message ?? `${file} is hidden.`}`);
      continue;
    }
    const { dir, name, ext } = posix.parse(posix.relative(folder, file).toLowerCase());
    const stem = `${prefix}-${posix.join(dir, name)}`
      .replace(/[^\p{L}\p{N}_]+/gu, "-")
      .slice(0, 120)
      .toWellFormed();
    kept.set(freeName(stem, (copy) => kept.has(copy + ext)) + ext, text);
  }
  return { kept, left };
}
