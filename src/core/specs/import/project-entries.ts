import { type FieldLine, renderEntry, textField } from "../../documents/entry-edits.ts";
import { formatId, summarizeIds } from "../../documents/ids.ts";
import { encodeItems, firstLine } from "../../documents/values.ts";
import { NO_RATIONALE } from "../../projects/entries.ts";
import type { KindName } from "../../projects/entry-kinds.ts";
import { type LivingRequirement, versionOf } from "../area.ts";
import type { SourceGroup, SourceProject, SourceRequirement, SourceTask } from "./model.ts";
import { sameWording } from "./wording.ts";

/** The living requirement of an area that has this title. */
export type LivingLookup = (area: string, title: string) => LivingRequirement | undefined;

export interface ProjectEntries {
  readonly blocks: Readonly<Record<KindName, readonly string[]>>;
  /** Links that the source lacks, or that lead nowhere. */
  readonly missing: readonly string[];
}

const optional = (label: string, value: string | number | null | undefined): FieldLine[] =>
  value ? [textField(label, String(value))] : [];
const nameOf = (scenario: string): string => scenario.split("\n", 1)[0] ?? "";
const ACTIVE: FieldLine = ["Status", "active"];

/** Of two entries with one key, the first is the one that is meant. */
function idsByKey(prefix: string, items: readonly { key: string }[]): Map<string, string> {
  return new Map(items.map(({ key }, index) => [key, formatId(prefix, index + 1)] as const).reverse());
}

/** An imported project's entries as markdown. The `Imported` field of each holds its name in the source. */
export function projectEntries(project: SourceProject, living: LivingLookup): ProjectEntries {
  const { decisions, requirements, tasks } = project;
  const missing = [...(project.gaps ?? [])];
  const [requirementIds, taskIds] = [idsByKey("REQ", requirements), idsByKey("T", tasks)];
  const groups = [...new Set(tasks.map(({ group }) => group))];
  const milestones = groups.length > 1 && groups.every((group): group is SourceGroup => Boolean(group)) ? groups : [];
  const milestoneNumbers = new Map(milestones.map((group, index) => [group, index + 1]));
  const [cited, unlinked] = [new Set<string>(), [] as string[]];

  const taskBlocks = tasks.map((task, index) => {
    const id = formatId("T", index + 1);
    const follow = (keys: readonly string[], ids: Map<string, string>, verb: string): string[] => {
      const lost = [...new Set(keys)].filter((key) => !ids.has(key));
      if (lost.length > 0) missing.push(`${id} ${verb} ${summarizeIds(lost)}, which the source does not define.`);
      return [...new Set(keys.flatMap((key) => ids.get(key) ?? []))].filter((other) => other !== id);
    };
    const from = follow(task.cites, requirementIds, "cites");
    for (const requirement of from) cited.add(requirement);
    if (from.length === 0) unlinked.push(id);
    const milestone = task.group && milestoneNumbers.get(task.group);
    return renderEntry(id, task.text, [
      ...optional("Acceptance", task.acceptance),
      ...optional("Implements", from.join(", ")),
      ...optional("Depends on", follow(task.dependsOn, taskIds, "depends on").join(", ")),
      ...optional("Files", task.files?.join(", ")),
      ...optional("Milestone", milestone && formatId("M", milestone)),
      ...optional("Priority", task.priority),
      textField("Imported", task.key),
      ...progressFields(task),
      ...optional("Note", task.note),
    ]);
  });
  const isHistory = project.archived !== undefined;
  const requirementBlocks = requirements.map((requirement, index) =>
    requirementBlock(formatId("REQ", index + 1), requirement, isHistory ? null : living, missing),
  );
  const uncited = requirements.map((_, index) => formatId("REQ", index + 1)).filter((id) => !cited.has(id));
  if (unlinked.length > 0) missing.push(`No requirement is named by ${summarizeIds(unlinked, 3)}.`);
  if (tasks.length > 0 && uncited.length > 0) missing.push(`No task names ${summarizeIds(uncited, 3)}.`);

  const blocks = {
    decision: decisions.map(({ text, rationale, file }, index) =>
      renderEntry(formatId("D", index + 1), text, [
        rationale ? textField("Rationale", rationale) : ["Rationale", NO_RATIONALE],
        textField("Imported", file),
        ACTIVE,
      ]),
    ),
    requirement: requirementBlocks,
    task: taskBlocks,
    milestone: milestones.map(({ title, exit }, index) =>
      renderEntry(formatId("M", index + 1), title, [
        ...(exit.length > 0 ? [["Exit", encodeItems(exit)] as const] : []),
        ["Imported", "a heading of tasks.md"],
      ]),
    ),
  };
  return { blocks, missing: isHistory ? [] : missing };
}

function progressFields({ done, blocked }: SourceTask): FieldLine[] {
  if (done) return [["Progress", "done"], ACTIVE, ["Proof", "attested"]];
  return [["Progress", blocked ? "blocked" : "pending"], ACTIVE, ...optional("Blocked", blocked)];
}

/** With no `living`, the delta was applied long ago and links to nothing. */
function requirementBlock(
  id: string,
  given: SourceRequirement,
  living: LivingLookup | null,
  missing: string[],
): string {
  const { key, text, area, delta, standing, priority } = given;
  const old = delta && living?.(area ?? "", delta.title);
  const label = delta?.verb === "removes" ? "Removes" : "Modifies";
  const links: FieldLine[] = old ? [[label, old.id]] : [];
  // With no base, `archive` shows both texts and lets a person choose.
  if (old && delta?.verb === "adds" && !sameWording(old, given)) {
    missing.push(`${id} adds a requirement that ${old.id} already words otherwise.`);
  } else if (old && delta?.verb !== "adds" && delta?.verb !== "renames" && standing && !sameWording(old, standing)) {
    missing.push(`${id} was written against another wording of ${old.id} than the living spec has.`);
  } else if (old) links.push(["Base", versionOf(old)]);
  if (delta && delta.verb !== "adds" && !old) {
    links.push([label, living ? "(not found by the import)" : "(applied before the import)"]);
    missing.push(`${id} ${delta.verb} "${firstLine(delta.title, 80)}", which is not in the living spec ${area}.`);
  }
  const { acceptance } = old && delta?.verb === "renames" ? old : given;
  // OpenSpec cannot drop a scenario, so one that a delta leaves out is one that it did not know of.
  const named = new Set(given.scenarios.map((scenario) => nameOf(scenario)));
  const kept = old && label === "Modifies" ? old.scenarios.filter((scenario) => !named.has(nameOf(scenario))) : [];
  if (kept.length > 0 && delta?.verb !== "renames")
    missing.push(`${id} leaves out scenarios of ${old?.id}, which are kept.`);
  const scenarios = [...given.scenarios, ...kept];
  return renderEntry(id, text, [
    ...optional("Acceptance", acceptance),
    ...scenarios.map((scenario) => textField("Scenario", scenario)),
    ...optional("Area", area),
    ...links,
    ...optional("Priority", priority),
    textField("Imported", key),
    ACTIVE,
  ]);
}
