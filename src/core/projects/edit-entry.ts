import { setFields, setTitle } from "../documents/entry-edits.ts";
import { cycleThrough, dependencyEdges } from "./dependencies.ts";
import type { ProjectDraft } from "./draft.ts";
import { checkInput, type EntryInput, refuseFaults, storedForms } from "./entry-input.ts";
import type { EntryKind } from "./entry-kinds.ts";
import { findActive, findActiveTask } from "./lookup.ts";
import { renewClaim } from "./task-state.ts";

export interface EditedEntry {
  readonly id: string;
  /** The flags whose value is now different. */
  readonly changed: readonly string[];
}

/** Replaces the fields that are given. An empty value removes an optional field. */
export function editEntry(draft: ProjectDraft, kind: EntryKind, typed: string, input: EntryInput): EditedEntry {
  const { id, entry } = findActive(draft, kind.name, typed);
  const document = draft.requireDocument(kind.artifact);
  const faults: string[] = [];
  const values = checkInput(draft, kind, input, faults);
  const dependsOn = values["depends-on"];
  const cycle = dependsOn && cycleThrough(dependencyEdges(draft.requirePlan()).set(id, dependsOn), id);
  refuseFaults(cycle ? [...faults, cycle] : faults);

  const [title] = values.text ?? [];
  const edits = [
    { flag: "text", splices: title === undefined ? [] : [setTitle(document, entry, title)] },
    ...kind.fields.map((rule) => ({
      flag: rule.flag,
      splices: values[rule.flag] ? setFields(document, entry, rule.label, storedForms(rule, values[rule.flag])) : [],
    })),
  ].filter(({ splices }) => splices.some(({ start, end, text }) => document.text.slice(start, end) !== text));

  const renewal = kind.name === "task" ? renewClaim(draft, findActiveTask(draft, id)) : [];
  draft.splice(kind.artifact, [...edits.flatMap(({ splices }) => splices), ...renewal]);
  const changed = edits.map(({ flag }) => flag);
  if (changed.length > 0) draft.record({ event: "edit", ids: [id], fields: changed });
  return { id, changed };
}
