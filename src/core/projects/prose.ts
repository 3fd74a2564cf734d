import type { Document, Section } from "../documents/document.ts";
import { insertBlocks } from "../documents/entry-edits.ts";
import { applySplices } from "../documents/lines.ts";
import { findSection, sectionKey, sectionText, setSection } from "../documents/sections.ts";
import { firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { ARTIFACTS, type ArtifactName, parseArtifact } from "./artifacts.ts";
import type { ProjectDraft } from "./draft.ts";

/** A section by its heading, or by a start of it that fits no other: `out of scope` finds `Out of scope / Deferred`. */
export function resolveHeading(document: Document, name: ArtifactName, typed: string): string {
  const standard = ARTIFACTS[name].sections.map(({ heading }) => heading);
  const own = document.sections.filter(({ level }) => level > 1).map(({ title }) => title);
  const headings = [...new Map([...own, ...standard].map((heading) => [sectionKey(heading), heading]))];
  const key = sectionKey(typed);
  const exact = headings.filter(([candidate]) => candidate === key);
  const matches = exact.length > 0 ? exact : headings.filter(([candidate]) => key && candidate.startsWith(key));
  if (matches.length === 1 && matches[0]) return matches[0][1];
  const message = `${name}.md has no single section "${firstLine(typed, 60)}". Its sections: ${standard.join("; ")}.`;
  throw new SpecfloError("no-section", message);
}

export function proseOf(document: Document, heading: string): string | null {
  const section = findSection(document, heading);
  return section ? sectionText(document, section) : null;
}

/** Replaces a prose section, and puts back a standard one that is missing. Returns its heading. */
export function setProse(draft: ProjectDraft, name: ArtifactName, typed: string, text: string): string {
  const heading = resolveHeading(draft.requireDocument(name), name, typed);
  const section = findSection(draft.requireDocument(name), heading) ?? restoreSection(draft, name, heading);
  const document = draft.requireDocument(name);
  const isContainer = ARTIFACTS[name].sections.some((rule) => rule.container && rule.heading === heading);
  if (isContainer || document.entries.some(({ start, end }) => start < section.end && end > section.start)) {
    throw new SpecfloError("not-prose", `"${heading}" holds entries or other sections. Use their own commands.`);
  }
  const prose = text
    .replaceAll("\r\n", "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
  const verbatim = setSection(document, section, prose, false);
  const harmless = attempt(() => isHarmless(name, document, applySplices(document.text, [verbatim]), heading, prose));
  draft.splice(name, [harmless === true ? verbatim : setSection(document, section, prose, true)]);
  return heading;
}

/** True if the prose reads back as given and can neither add, hide nor stand in for an entry or a standard section. */
function isHarmless(name: ArtifactName, before: Document, edited: string, heading: string, prose: string): boolean {
  const after = parseArtifact(name, edited, before.file);
  const alone = parseArtifact(name, `.\n${prose}\n`, before.file);
  const standard = new Set([...ARTIFACTS[name].sections.map((rule) => sectionKey(rule.heading)), "milestones"]);
  return (
    !alone.unclosed &&
    alone.entries.length === 0 &&
    !alone.sections.some(({ title }) => standard.has(sectionKey(title))) &&
    after.entries.length === before.entries.length &&
    proseOf(after, heading) === prose
  );
}

function restoreSection(draft: ProjectDraft, name: ArtifactName, heading: string): Section {
  const document = draft.requireDocument(name);
  const rules = ARTIFACTS[name].sections;
  const index = rules.findIndex((rule) => rule.heading === heading);
  const following = rules.slice(index + 1).flatMap((rule) => findSection(document, rule.heading) ?? [])[0];
  // Under an entry a third-level heading would be part of that entry, so it needs its parent.
  const parent = findSection(document, "Boundaries") ? "" : "## Boundaries\n";
  const block = rules[index]?.level === 3 ? `${parent}### ${heading}\n` : `## ${heading}\n`;
  draft.splice(name, [insertBlocks(document, following?.start ?? document.text.length, [block])]);
  return findSection(draft.requireDocument(name), heading) as Section;
}
