import { attempt, SpecfloError } from "../errors.ts";
import { isArchived } from "../projects/catalog.ts";
import { filesOf } from "../projects/claims.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import type { EntryInput } from "../projects/entry-input.ts";
import { linkOf, livingLinks, overlapWarnings } from "../projects/living-links.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { mayHaveLivingSpecs } from "../specs/presence.ts";

// Where everyday commands meet the living specs. Each loads that code only once it is known to be needed.

const STEERING_FLAGS = ["area", "modifies", "removes"];

/** These say where a requirement goes and not what it says, so a complete project may still change them. */
export function onlySteersArchive(input: EntryInput): boolean {
  return Object.keys(input).every((flag) => STEERING_FLAGS.includes(flag));
}

/** Call it after staging entries, with the flags typed for each. Returns whether it changed the spec. */
export function settleLinks(draft: ProjectDraft, given: ReadonlyMap<string, EntryInput>): boolean {
  for (const [id, { supersedes, modifies, removes }] of given) {
    const old = id.startsWith("REQ-") && supersedes && draft.requirements.find((item) => item.id === supersedes[0]);
    const link = old && !modifies && !removes ? linkOf(old) : null;
    if (!link?.target) continue;
    const way = `specflo requirement edit ${id} --${link.verb} ${link.target}`;
    draft.notes.push(`${link.requirement.id} was to change ${link.target}. If ${id} is too, run \`${way}\`.`);
  }
  const steered = [...given].filter(([, input]) => STEERING_FLAGS.some((flag) => input[flag] !== undefined));
  if (steered.length === 0) return false;
  const before = draft.text("spec.md");
  const { linkRequirements } =
    require("../specs/link-requirements.ts") as typeof import("../specs/link-requirements.ts");
  linkRequirements(draft, new Map(steered));
  return draft.text("spec.md") !== before;
}

export function livingConflicts(files: ProjectFiles): string[] {
  if (livingLinks(files).length === 0 || isArchived(files)) return [];
  const { outdatedBases } = require("../specs/conflicts.ts") as typeof import("../specs/conflicts.ts");
  return [...outdatedBases(files), ...overlapWarnings(files)];
}

/** Each living requirement that the project modifies or removes, as it stands today. */
export function livingToChange(files: ProjectFiles): string[] {
  const links = isArchived(files) ? [] : livingLinks(files);
  if (links.length === 0) return [];
  const { findLiving } = require("../specs/store.ts") as typeof import("../specs/store.ts");
  const { statementText } = require("../specs/statement-text.ts") as typeof import("../specs/statement-text.ts");
  return links.flatMap(({ requirement, verb, target }) => {
    const old = target === null ? null : attempt(() => findLiving(files.workspace, target));
    return !old || old instanceof SpecfloError ? [] : statementText(`${old.id}, which ${requirement.id} ${verb}`, old);
  });
}

export interface Touched {
  readonly id: string;
  readonly text: string;
}

/** The living requirements whose files a task lists. */
export function livingFor({ workspace }: ProjectFiles, task: Task): Touched[] {
  const paths = filesOf(task);
  if (paths.length === 0 || !mayHaveLivingSpecs(workspace)) return [];
  const { searchLiving } = require("../specs/search.ts") as typeof import("../specs/search.ts");
  return searchLiving(workspace, { words: [], paths }).matches.map(({ id, text }) => ({ id, text }));
}
