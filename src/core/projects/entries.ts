import { type Document, type Entry, fieldValue } from "../documents/document.ts";
import { parseIdList } from "../documents/ids.ts";
import { decodeItems, decodeValue } from "../documents/values.ts";
import { type Priority, parsePriority } from "./project.ts";

export const PROGRESS_STATES = ["pending", "in_progress", "done", "blocked"] as const;
export type Progress = (typeof PROGRESS_STATES)[number];

/** What decisions, requirements and tasks share. */
export interface Traced {
  readonly id: string;
  readonly text: string;
  /** False once superseded or dropped. */
  readonly active: boolean;
  readonly supersededBy: string | null;
  /** The entries of the artifact before that this one comes from. */
  readonly from: readonly string[];
  /** For a decision, its rationale. */
  readonly acceptance: string;
  readonly checks: readonly string[];
  readonly entry: Entry;
}

export interface Task extends Traced {
  readonly dependsOn: readonly string[];
  readonly milestone: string | null;
  /** A word that is none of the states stays as typed; such a task counts as pending and is never ready. */
  readonly progress: Progress | (string & {});
  readonly priority: Priority | null;
}

export interface Milestone {
  readonly id: string;
  readonly title: string;
  readonly exitItems: readonly string[];
  readonly entry: Entry;
}

export interface Plan {
  readonly document: Document;
  /** Superseded ones too. */
  readonly allTasks: readonly Task[];
  readonly tasks: readonly Task[];
  readonly byId: Pick<ReadonlyMap<string, Task>, "get">;
  readonly milestones: readonly Milestone[];
}

const NONE: readonly string[] = [];
const SUPERSEDED = /superseded[ _-]*by\W*(\S*)/i;
/** What an absent rationale is written as. */
export const NO_RATIONALE = "—";

function idsIn(entry: Entry, key: string): readonly string[] {
  const stored = entry.stored(key);
  return stored ? parseIdList(stored) : NONE;
}

/** People put commands in backticks, which a shell would run and then run the output of. */
export function checksOf(entry: Entry): readonly string[] {
  const stored = entry.allStored("check");
  return (stored.includes("") ? stored.filter(Boolean) : stored).map(readCheck);
}

const readCheck = (stored: string): string =>
  decodeValue(stored.startsWith("`") ? stored.replace(/^`([^`]+)`$/, "$1") : stored);

/** Null for an active entry, and "" for one that was superseded by nothing. */
function successorOf(entry: Entry): string | null {
  const pointer = entry.stored("superseded by");
  if (!pointer && entry.holds("status", "active")) return null;
  const status = entry.stored("status") ?? "active";
  const named = pointer || (SUPERSEDED.exec(status)?.[1] ?? (/^\W*(?:superseded|dropped)/i.test(status) ? "" : null));
  return named === null ? null : (parseIdList(named).find((id) => id.startsWith(`${entry.prefix}-`)) ?? "");
}

export function readTraced(entry: Entry): Traced {
  const successor = successorOf(entry);
  const rationale = entry.stored("rationale");
  return {
    id: entry.id,
    text: entry.title,
    active: successor === null,
    supersededBy: successor || null,
    from: idsIn(entry, "derives from"),
    acceptance:
      fieldValue(entry, "acceptance") ?? (rationale && rationale !== NO_RATIONALE ? decodeValue(rationale) : ""),
    checks: entry.prefix === "D" ? NONE : checksOf(entry),
    entry,
  };
}

function progressOf(entry: Entry): string {
  for (const state of PROGRESS_STATES) if (entry.holds("progress", state)) return state;
  const stored = entry.stored("progress") || "pending";
  const typed = stored
    .toLowerCase()
    .replace(/^[*`_]+/, "")
    .replace(/^in[ -]?progress/, "in_progress");
  return PROGRESS_STATES.find((state) => new RegExp(`^${state}(?![a-z?])`).test(typed)) ?? stored;
}

/** What the schedule needs of every task is read at once, and the rest when it is asked for. */
class PlannedTask implements Task {
  readonly id: string;
  readonly active: boolean;
  readonly supersededBy: string | null;
  readonly milestone: string | null;
  readonly progress: string;
  readonly priority: Priority | null;
  #from: readonly string[] | null = null;
  #dependsOn: readonly string[] | null = null;
  #checks: readonly string[] | null = null;

  constructor(
    readonly entry: Entry,
    before: Task | undefined,
  ) {
    const successor = successorOf(entry);
    this.id = entry.id;
    this.active = successor === null;
    this.supersededBy = successor || null;
    const likely = before?.milestone;
    this.milestone = likely && entry.holds("milestone", likely) ? likely : (idsIn(entry, "milestone")[0] ?? null);
    this.progress = progressOf(entry);
    this.priority = parsePriority(fieldValue(entry, "priority"));
  }

  get text(): string {
    return this.entry.title;
  }

  get acceptance(): string {
    return fieldValue(this.entry, "acceptance") ?? "";
  }

  get from(): readonly string[] {
    this.#from ??= idsIn(this.entry, "implements");
    return this.#from;
  }

  get dependsOn(): readonly string[] {
    this.#dependsOn ??= idsIn(this.entry, "depends on");
    return this.#dependsOn;
  }

  get checks(): readonly string[] {
    this.#checks ??= checksOf(this.entry);
    return this.#checks;
  }
}

export function readPlan(document: Document): Plan {
  const allTasks: Task[] = [];
  const milestones: Milestone[] = [];
  const placed = document.entries.map((entry) => {
    if (entry.prefix === "T") {
      const task = new PlannedTask(entry, allTasks.at(-1));
      allTasks.push(task);
      return task;
    }
    milestones.push({ id: entry.id, title: entry.title, exitItems: decodeItems(entry.stored("exit") ?? ""), entry });
    return undefined;
  });
  const get = (id: string): Task | undefined => {
    const place = document.places.get(id);
    return place === undefined ? undefined : placed[place];
  };
  return { document, allTasks, tasks: allTasks.filter(({ active }) => active), byId: { get }, milestones };
}

export function byIdOf<Item extends Traced>(items: readonly Item[]): Map<string, Item> {
  const byId = new Map<string, Item>();
  for (const item of items) byId.set(item.id, item);
  return byId;
}

export function standingEntries<Item extends Traced>(items: readonly Item[]): (id: string) => Item | null {
  const byId = byIdOf(items);
  return followSupersession((id) => byId.get(id));
}

/** Follows `superseded by` to the entry that stands today. Null if the chain is broken or circular. */
export function followSupersession<Item extends Traced>(
  find: (id: string) => Item | undefined,
): (id: string) => Item | null {
  const ends = new Map<string, Item | null>();
  return (id) => {
    let item = find(id);
    if (!item || item.active) return item ?? null;
    const walked = new Set<string>();
    while (item && !item.active && !walked.has(item.id) && !ends.has(item.id)) {
      walked.add(item.id);
      item = find(item.supersededBy ?? "");
    }
    const end = item?.active ? item : (ends.get(item?.id ?? "") ?? null);
    for (const step of walked) ends.set(step, end);
    return end;
  };
}
