// What the page is told. All of it is plain JSON, and none of it is HTML.

/** Rendered markdown. The tags come from a fixed list, and `href` is the only attribute with a writer's text in it. */
export type Rich = readonly (string | RichNode)[];

export interface RichNode {
  readonly tag: string;
  readonly attributes?: Readonly<Record<string, string>>;
  readonly children: Rich;
}

export interface CheckView {
  readonly command: string;
  readonly result: "passed" | "failed" | "not-run";
  /** The result in words, with its date and commit. */
  readonly evidence: string;
}

export type TaskState = "pending" | "ready" | "in_progress" | "blocked" | "done";

export interface EntryView {
  readonly id: string;
  readonly kind: "decision" | "requirement" | "task" | "milestone";
  readonly title: string;
  readonly active: boolean;
  readonly fields: readonly (readonly [label: string, value: Rich])[];
  /** Whatever else stands under the heading. */
  readonly body: Rich;
  readonly from: readonly string[];
  readonly depends_on: readonly string[];
  /** The active entries that come from this one or wait on it. */
  readonly dependents: readonly string[];
  readonly checks: readonly CheckView[];
  /** Faults in its trace, in words. */
  readonly remarks: readonly string[];
  readonly state?: TaskState;
  readonly proof?: string;
  readonly milestone?: string;
  /** Who holds it, or why it is blocked. */
  readonly note?: string;
}

export interface DocumentView {
  readonly name: string;
  readonly file: string;
  readonly error: string | null;
  /** Prose, or the ID of the entry that stands there. */
  readonly blocks: readonly (Rich | string)[];
}

export interface ReviewView {
  readonly file: string;
  readonly title: string;
  readonly verdict: string;
  readonly facts: readonly string[];
  readonly body: Rich;
}

export interface EventView {
  readonly key: string;
  readonly at: string;
  readonly kind: string;
  readonly mark: string;
  readonly ids: readonly string[];
  readonly text: string;
}

export interface RunView {
  readonly id: string;
  readonly started: string;
  readonly mark: "running" | "finished" | "halted" | "killed";
  /** Why it stopped. */
  readonly message: string;
  readonly landed: number;
  readonly tokens: number;
  readonly cost: string;
  /** The latest step of each task in hand. */
  readonly working: readonly string[];
}

/** Something that only a person can move on. */
export interface Wait {
  readonly mark: string;
  readonly text: string;
  readonly tab: string;
  readonly id?: string;
}

export interface MilestoneView {
  readonly id: string;
  readonly title: string;
  readonly done: number;
  readonly total: number;
}

export interface ProjectView {
  readonly slug: string;
  readonly name: string;
  readonly summary: string | null;
  readonly phase: string;
  readonly status: string;
  readonly next: string | null;
  readonly errors: readonly string[];
  readonly waiting: readonly Wait[];
  readonly proofs: Readonly<Record<string, number>>;
  readonly entries: readonly EntryView[];
  readonly milestones: readonly MilestoneView[];
  readonly critical_path: readonly string[];
  readonly documents: readonly DocumentView[];
  readonly reviews: readonly ReviewView[];
  /** The newest, newest first, out of `event_count`. */
  readonly events: readonly EventView[];
  readonly event_count: number;
  readonly runs: readonly RunView[];
}

/** A living requirement, a contract's rule or a journey: something that must stay true. */
export interface PromiseView {
  readonly id: string;
  readonly title: string;
  readonly marks: readonly string[];
  readonly body: Rich;
  readonly checks: readonly CheckView[];
  readonly findings: readonly string[];
}

/** A living spec or a contract. */
export interface PromiseGroup {
  readonly name: string;
  readonly file: string;
  readonly errors: readonly string[];
  readonly items: readonly PromiseView[];
}

/** The unit that is read, sent and replaced as a whole. */
export type Part =
  | { readonly kind: "repo"; readonly name: string; readonly active: string | null }
  | { readonly kind: "project"; readonly project: ProjectView }
  | { readonly kind: "specs" | "contracts"; readonly groups: readonly PromiseGroup[] }
  | { readonly kind: "error"; readonly message: string };

export interface AgentSummary {
  readonly name: string;
  readonly state: string;
  readonly alive: boolean;
  readonly facts: readonly string[];
}

export interface TranscriptLine {
  readonly at: string;
  readonly speaker: string;
  readonly text: string;
}
