import type { Document } from "../documents/document.ts";
import { type FieldLine, insertBlocks, renderEntry, setField, setWord } from "../documents/entry-edits.ts";
import { formatId, numberOf } from "../documents/ids.ts";
import type { Splice } from "../documents/lines.ts";
import { findSection } from "../documents/sections.ts";
import { SpecfloError } from "../errors.ts";
import type { NewEntry } from "./batch.ts";
import type { ProjectDraft } from "./draft.ts";
import { checkInput, type EntryValues, refuseFaults, storedForms } from "./entry-input.ts";
import type { EntryKind } from "./entry-kinds.ts";
import { describeCycle, findCycle } from "./graph.ts";
import { tracedOfKind } from "./lookup.ts";

export interface AddedEntry {
  readonly id: string;
  readonly values: EntryValues;
}

/** Adds all of the entries or, listing every fault, none. */
export function addEntries(draft: ProjectDraft, kind: EntryKind, entries: readonly NewEntry[]): AddedEntry[] {
  const document = draft.requireDocument(kind.artifact);
  let highest = 0;
  for (const { id, prefix } of document.entries) if (prefix === kind.prefix) highest = Math.max(highest, numberOf(id));
  const idAt = (index: number): string => formatId(kind.prefix, highest + 1 + index);

  const pending = new Map(entries.map((_, index) => [idAt(index), idAt(index)]));
  const keyFaults = entries.map(({ input }, index) => {
    const key = input.key?.toString();
    if (!key) return [];
    if (pending.has(key) && pending.get(key) !== idAt(index)) return [`the key ${key} is taken by another item.`];
    pending.set(key, idAt(index));
    return [];
  });

  const faults: string[] = [];
  const replaced = new Set<string>();
  const added = entries.map(({ input, place, faults: given = [] }, index) => {
    const own = [...given, ...(keyFaults[index] ?? [])];
    const values = checkInput(draft, kind, input, own, place ? pending : undefined);
    const [old] = values.supersedes ?? [];
    if (old && replaced.has(old)) own.push(`${old} is superseded by an earlier item too.`);
    if (old) replaced.add(old);
    for (const fault of own) faults.push(place ? `${place}: ${fault}` : fault);
    return { id: idAt(index), values };
  });
  const batched = added.filter((_, index) => entries[index]?.place);
  const cycle = findCycle(new Map(batched.map(({ id, values }) => [id, values["depends-on"] ?? []])));
  const placeOf = (id: string): string => entries[numberOf(id) - highest - 1]?.place ?? id;
  if (cycle) faults.push(`depends-on forms a cycle: ${describeCycle(cycle.map(placeOf))}.`);
  refuseFaults(faults);

  const blocks = added.map(({ id, values }) => renderEntry(id, values.text?.[0] ?? "", fieldLines(kind, values)));
  draft.splice(kind.artifact, [...supersedeOld(draft, kind, added), insertion(document, kind, blocks)], {
    added: added.length,
  });
  return added;
}

function fieldLines(kind: EntryKind, values: EntryValues): FieldLine[] {
  const lines = kind.fields.flatMap((rule) =>
    storedForms(rule, values[rule.flag]).map((stored): FieldLine => [rule.label, stored]),
  );
  return [...lines, ...kind.initial];
}

function insertion(document: Document, kind: EntryKind, blocks: readonly string[]): Splice {
  const section = findSection(document, kind.section);
  if (section) return insertBlocks(document, section.end, blocks);
  const tasks = kind.name === "milestone" ? findSection(document, "Tasks") : undefined;
  if (tasks) return insertBlocks(document, tasks.start, [`## ${kind.section}\n`, ...blocks]);
  throw new SpecfloError(
    "no-section",
    `${document.file} has no "## ${kind.section}" heading. Put it back, then try again.`,
  );
}

function supersedeOld(draft: ProjectDraft, kind: EntryKind, added: readonly AddedEntry[]): Splice[] {
  const successors = new Map(added.flatMap(({ id, values }) => (values.supersedes ?? []).map((old) => [old, id])));
  if (successors.size === 0) return [];
  const document = draft.requireDocument(kind.artifact);
  return tracedOfKind(draft, kind.name).flatMap(({ id, entry }) => {
    const successor = successors.get(id);
    if (!successor) return [];
    draft.record({ event: "supersede", ids: [id, successor] });
    const status = setWord(document, entry, "Status", `superseded by ${successor}`);
    if (kind.name !== "task") return status;
    return [
      ...setWord(document, entry, "Progress", "pending"),
      ...status,
      ...setField(document, entry, "Superseded by", successor),
      ...["Claim", "Proof"].flatMap((label) => setField(document, entry, label, null)),
    ];
  });
}
