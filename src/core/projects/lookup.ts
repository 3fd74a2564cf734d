import { normalizeId, prefixOf } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import type { Traced } from "./entries.ts";
import { ENTRY_KINDS, type KindName, kindOfPrefix } from "./entry-kinds.ts";
import type { Task } from "./plan.ts";
import type { ProjectFiles } from "./project-files.ts";

export function tracedOfKind(files: ProjectFiles, kind: KindName): readonly Traced[] {
  if (kind === "decision") return files.decisions;
  return kind === "requirement" ? files.requirements : (files.plan?.allTasks ?? []);
}

/** Whether an entry is active, or undefined if there is none of that kind and ID. */
export function isActiveEntry(files: ProjectFiles, kind: KindName, id: string): boolean | undefined {
  if (prefixOf(id) !== ENTRY_KINDS[kind].prefix) return undefined;
  const place = files.document(ENTRY_KINDS[kind].artifact)?.places.get(id);
  if (place === undefined) return undefined;
  if (kind === "milestone") return true;
  return (kind === "task" ? files.plan?.byId.get(id) : tracedOfKind(files, kind)[place])?.active;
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
