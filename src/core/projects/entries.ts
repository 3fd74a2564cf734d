import { type Document, type Entry, fieldValue, findField } from "../documents/document.ts";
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
  readonly byId: ReadonlyMap<string, Task>;
  readonly milestones: readonly Milestone[];
}

const NONE: readonly string[] = [];
const SUPERSEDED = /superseded[ _-]*by\W*(\S*)/i;
/** What an absent rationale is written as. */
export const NO_RATIONALE = "—";

function idsIn(entry: Entry, key: string): readonly string[] {
  const stored = findField(entry, key)?.stored;
  return stored ? parseIdList(stored) : NONE;
}

/** People put commands in backticks, which a shell would run and then run the output of. */
export function checksOf(entry: Entry): readonly string[] {
  const checks: string[] = [];
  for (const { key, stored } of entry.fields) {
    if (key !== "check" || stored === "") continue;
    checks.push(decodeValue(stored.startsWith("`") ? stored.replace(/^`([^`]+)`$/, "$1") : stored));
  }
  return checks;
}

/** Null for an active entry, and "" for one that was superseded by nothing. */
function successorOf(entry: Entry): string | null {
  const status = findField(entry, "status")?.stored ?? "active";
  const pointer = findField(entry, "superseded by")?.stored;
  if (status === "active" && !pointer) return null;
  const named = pointer || (SUPERSEDED.exec(status)?.[1] ?? (/^\W*(?:superseded|dropped)/i.test(status) ? "" : null));
  return named === null ? null : (parseIdList(named).find((id) => id.startsWith(`${entry.prefix}-`)) ?? "");
}

export function readTraced(entry: Entry): Traced {
  const successor = successorOf(entry);
  const rationale = findField(entry, "rationale")?.stored;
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
  const stored = findField(entry, "progress")?.stored || "pending";
  if ((PROGRESS_STATES as readonly string[]).includes(stored)) return stored;
  const typed = stored
    .toLowerCase()
    .replace(/^[*`_]+/, "")
    .replace(/^in[ -]?progress/, "in_progress");
  return PROGRESS_STATES.find((state) => new RegExp(`^${state}(?![a-z?])`).test(typed)) ?? stored;
}

function readTask(entry: Entry): Task {
  const successor = successorOf(entry);
  return {
    id: entry.id,
    text: entry.title,
    active: successor === null,
    supersededBy: successor || null,
    from: idsIn(entry, "implements"),
    acceptance: fieldValue(entry, "acceptance") ?? "",
    checks: checksOf(entry),
    entry,
    dependsOn: idsIn(entry, "depends on"),
    milestone: idsIn(entry, "milestone")[0] ?? null,
    progress: progressOf(entry),
    priority: parsePriority(fieldValue(entry, "priority")),
  };
}

export function readPlan(document: Document): Plan {
  const allTasks: Task[] = [];
  const milestones: Milestone[] = [];
  const byId = new Map<string, Task>();
  for (const entry of document.entries) {
    if (entry.prefix === "T") {
      const task = readTask(entry);
      allTasks.push(task);
      byId.set(task.id, task);
    } else {
      const exitItems = decodeItems(findField(entry, "exit")?.stored ?? "");
      milestones.push({ id: entry.id, title: entry.title, exitItems, entry });
    }
  }
  return { document, allTasks, tasks: allTasks.filter(({ active }) => active), byId, milestones };
}

/** Follows `superseded by` to the entry that stands today. Null if the chain is broken or circular. */
export function standingEntries<Item extends Traced>(items: readonly Item[]): (id: string) => Item | null {
  const byId = new Map(items.map((item) => [item.id, item]));
  const ends = new Map<string, Item | null>();
  return (id) => {
    let item = byId.get(id);
    if (!item || item.active) return item ?? null;
    const walked = new Set<string>();
    while (item && !item.active && !walked.has(item.id) && !ends.has(item.id)) {
      walked.add(item.id);
      item = byId.get(item.supersededBy ?? "");
    }
    const end = item?.active ? item : (ends.get(item?.id ?? "") ?? null);
    for (const step of walked) ends.set(step, end);
    return end;
  };
}
