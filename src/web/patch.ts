import type { Part, ProjectView } from "./model.ts";

/** A number stands for the item at that place in the list that the page holds. */
type ListPatch<Item> = readonly (Item | number)[];

interface ProjectPatch {
  readonly kind: "project-patch";
  readonly project: Omit<ProjectView, "entries" | "events">;
  readonly entries: ListPatch<ProjectView["entries"][number]>;
  readonly events: ListPatch<ProjectView["events"][number]>;
}

export type PartPatch = Part | ProjectPatch;

/** A large project is nearly all entries and events, and a change touches few of them. */
export function patchOf(held: Part | undefined, next: Part): PartPatch {
  if (held?.kind !== "project" || next.kind !== "project") return next;
  const { entries, events, ...project } = next.project;
  return {
    kind: "project-patch",
    project,
    entries: listPatch(held.project.entries, entries),
    events: listPatch(held.project.events, events),
  };
}

export function patched(held: Part | null, patch: PartPatch): Part | null {
  if (patch.kind !== "project-patch") return patch;
  if (held?.kind !== "project") return null;
  const entries = patchedList(held.project.entries, patch.entries);
  const events = patchedList(held.project.events, patch.events);
  return { kind: "project", project: { ...patch.project, entries, events } };
}

function listPatch<Item extends object>(held: readonly Item[], next: readonly Item[]): ListPatch<Item> {
  const places = new Map(textsOf(held).map((text, place) => [text, place]));
  const texts = textsOf(next);
  return next.map((item, place) => places.get(texts[place] ?? "") ?? item);
}

const serialised = new WeakMap<readonly object[], readonly string[]>();

/** Kept, since one change's new list is the next one's old list, for every open page. */
function textsOf(list: readonly object[]): readonly string[] {
  const texts = serialised.get(list) ?? list.map((item) => JSON.stringify(item));
  serialised.set(list, texts);
  return texts;
}

function patchedList<Item extends object>(held: readonly Item[], patch: ListPatch<Item>): Item[] {
  return patch.map((item) => (typeof item === "number" ? (held[item] as Item) : item));
}
