import { normalizeId, prefixOf } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import type { Task, Traced } from "./entries.ts";
import { ENTRY_KINDS, type KindName, kindOfPrefix } from "./entry-kinds.ts";
import type { ProjectFiles } from "./project-files.ts";

export function tracedOfKind(files: ProjectFiles, kind: KindName): readonly Traced[] {
  if (kind === "decision") return files.decisions;
  return kind === "requirement" ? files.requirements : (files.plan?.allTasks ?? []);
}

/** Whether each entry of a kind is active, by ID. */
export function knownEntries(files: ProjectFiles, kind: KindName): ReadonlyMap<string, boolean> {
  return files.derived(`${ENTRY_KINDS[kind].artifact}.md`, `known ${kind}`, () => {
    if (kind === "milestone") return new Map(files.plan?.milestones.map(({ id }) => [id, true]));
    return new Map(tracedOfKind(files, kind).map(({ id, active }) => [id, active]));
  });
}

export function unknownEntry(kind: KindName, id: string): string {
  return `There is no ${kind} ${firstLine(id, 40)}. See \`specflo ${kind} list\`.`;
}

export function findEntry(files: ProjectFiles, kind: KindName, typed: string): Traced {
  files.requireDocument(ENTRY_KINDS[kind].artifact);
  const id = normalizeId(/^\d+$/.test(typed) ? ENTRY_KINDS[kind].prefix + typed : typed);
  const found = tracedOfKind(files, kind).find((candidate) => candidate.id === id);
  if (!found) throw new SpecfloError("not-found", unknownEntry(kind, id));
  return found;
}

export function findActive(files: ProjectFiles, kind: KindName, typed: string): Traced {
  const found = findEntry(files, kind, typed);
  if (found.active) return found;
  const fate = found.supersededBy ? `superseded by ${found.supersededBy}. Work on that one` : "dropped. Add a new one";
  throw new SpecfloError("superseded", `${found.id} was ${fate} instead.`);
}

export function findActiveTask(files: ProjectFiles, typed: string): Task {
  return findActive(files, "task", typed) as Task;
}

/** The kind of a decision's, requirement's or task's ID. */
export function kindOfId(typed: string): KindName {
  const name = kindOfPrefix(prefixOf(normalizeId(typed)))?.name;
  if (name && name !== "milestone") return name;
  throw new SpecfloError(
    "not-found",
    `${firstLine(typed, 40)} is no ID like D-01, REQ-01 or T-01. See \`specflo trace\`.`,
  );
}
