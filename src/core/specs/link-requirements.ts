import { fieldValue, fieldValues } from "../documents/document.ts";
import { setField, setFields } from "../documents/entry-edits.ts";
import type { Splice } from "../documents/lines.ts";
import { encodeValue, firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import type { Traced } from "../projects/entries.ts";
import { type EntryInput, refuseFaults } from "../projects/entry-input.ts";
import { LINK_VERBS, linkOf, livingLinks, overlapWarnings } from "../projects/living-links.ts";
import { versionOf } from "./area.ts";
import { LivingDraft } from "./area-edits.ts";
import { typedArea } from "./area-name.ts";

/**
 * Checks what `--area`, `--modifies` and `--removes` were given, in requirements that were just staged, and records the
 * version that each change is based on. `given` maps each requirement to the flags typed for it.
 */
export function linkRequirements(draft: ProjectDraft, given: ReadonlyMap<string, EntryInput>): void {
  const living = new LivingDraft(draft.workspace);
  const faults: string[] = [];
  const splices = draft.requirements.flatMap((requirement) => {
    const input = given.get(requirement.id);
    const made = input ? attempt(() => linkOne(draft, living, requirement, input)) : [];
    if (!(made instanceof SpecfloError)) return made;
    faults.push(given.size > 1 ? `${requirement.id}: ${made.message}` : made.message);
    return [];
  });
  for (const [target, links] of Map.groupBy(livingLinks(draft), (link) => link.target)) {
    const ids = links.map(({ requirement }) => requirement.id);
    if (target !== null && ids.length > 1 && ids.some((id) => given.has(id))) {
      faults.push(`${ids.join(" and ")} would each change ${target}. Edit or supersede ${ids[0]} instead.`);
    }
  }
  refuseFaults(faults);
  draft.splice("spec", splices);
  draft.notes.push(...overlapWarnings(draft));
}

function linkOne(draft: ProjectDraft, living: LivingDraft, requirement: Traced, input: EntryInput): Splice[] {
  const { entry } = requirement;
  const document = draft.requireDocument("spec");
  const refuse = (message: string): never => {
    throw new SpecfloError("invalid-input", message);
  };
  const typed = fieldValue(entry, "area");
  const area = typed ? typedArea(typed) : null;
  const splices = area === null ? [] : setField(document, entry, "Area", area);
  const link = linkOf(requirement);
  if (!link) {
    if (area !== null) living.open(area);
    return [...splices, ...setField(document, entry, "Base", null)];
  }
  const { verb, target } = link;
  if (LINK_VERBS.every((key) => fieldValue(entry, key))) refuse("Give either --modifies or --removes, not both.");
  if (input[verb] === undefined && target === null) return splices;
  if (/[\s,]/.test(input[verb]?.toString().trim() ?? "")) refuse(`--${verb} takes one ID. Add a requirement for each.`);
  const old = living.find(target ?? fieldValue(entry, verb) ?? "");
  if (area !== null && area !== old.area) refuse(`${old.id} stays in the area ${old.area}. Leave --area out.`);
  if (input[verb] === undefined) return splices;

  // Copied here, scenarios and checks are in sight and can be edited, and the archive need not guess which still hold.
  const isNew = verb === "modifies" && link.base === null;
  const carry = (
    label: "Scenario" | "Check",
    own: readonly string[],
    held: readonly string[],
    may: boolean,
  ): Splice[] => {
    const flag = label.toLowerCase();
    if (may && input[flag] === undefined && own.length === 0 && held.length > 0) {
      draft.notes.push(`${requirement.id} keeps the ${flag}s of ${old.id}. --${flag} replaces them.`);
      return setFields(
        document,
        entry,
        label,
        held.map((text) => encodeValue(text)),
      );
    }
    for (const lost of verb === "modifies" ? held.filter((text) => !own.includes(text)) : [])
      draft.notes.push(`${old.id} will lose the ${flag}: ${firstLine(lost)}`);
    return [];
  };
  return [
    ...splices,
    ...setField(document, entry, verb, old.id),
    ...setField(document, entry, "Base", versionOf(old)),
    ...carry("Scenario", fieldValues(entry, "scenario"), old.scenarios, isNew),
    // A complete project has run its last check, so it takes on no more.
    ...carry("Check", requirement.checks, old.checks, isNew && draft.project.status !== "complete"),
  ];
}
