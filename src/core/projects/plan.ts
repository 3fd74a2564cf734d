import { type Document, type Entry, fieldValue } from "../documents/document.ts";
import { decodeItems } from "../documents/values.ts";
import { checksOf, idsIn, successorOf, type Traced } from "./entries.ts";
import { type Priority, parsePriority } from "./project.ts";

export const PROGRESS_STATES = ["pending", "in_progress", "done", "blocked"] as const;
export type Progress = (typeof PROGRESS_STATES)[number];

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
