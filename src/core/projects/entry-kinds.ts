import type { ArtifactName } from "./artifacts.ts";
import { NO_RATIONALE } from "./entries.ts";

export type KindName = "decision" | "requirement" | "task" | "milestone";

export interface FieldRule {
  /** The flag, and the key in a batch file. */
  readonly flag: string;
  readonly label: string;
  /** For the flag's help. */
  readonly about: string;
  /** `text`: one value. `lines`: one field a value. `items`: an indented list. `id`, `ids`: references. */
  readonly form: "text" | "lines" | "items" | "id" | "ids";
  readonly required?: true;
  /** Several values become one, with commas between. */
  readonly joined?: true;
  /** What is written when no value is given. */
  readonly otherwise?: string;
  readonly refersTo?: KindName;
  /** A reference must name an entry that is not superseded. */
  readonly activeOnly?: true;
  readonly oneOf?: readonly string[];
}

export interface EntryKind {
  readonly name: KindName;
  readonly prefix: string;
  readonly artifact: ArtifactName;
  readonly section: string;
  /** In the order they are written. */
  readonly fields: readonly FieldRule[];
  /** The state that a new entry starts with. */
  readonly initial: readonly (readonly [label: string, value: string])[];
}

const ACTIVE = ["Status", "active"] as const;
const ACCEPTANCE: FieldRule = {
  flag: "acceptance",
  label: "Acceptance",
  about: "What can be observed when it holds",
  form: "text",
  required: true,
};
const CHECK: FieldRule = {
  flag: "check",
  label: "Check",
  about: "A shell command that proves it; repeatable",
  form: "lines",
};
const FILES: FieldRule = {
  flag: "files",
  label: "Files",
  about: "The files or globs that it touches, with commas between",
  joined: true,
  form: "text",
};
const supersedes = (refersTo: KindName): FieldRule => ({
  flag: "supersedes",
  label: "Supersedes",
  about: "The ID that this one replaces",
  form: "id",
  refersTo,
});

export const ENTRY_KINDS: Readonly<Record<KindName, EntryKind>> = {
  decision: {
    name: "decision",
    prefix: "D",
    artifact: "brainstorm",
    section: "Decisions",
    fields: [
      { flag: "rationale", label: "Rationale", about: "Why", form: "text", otherwise: NO_RATIONALE },
      supersedes("decision"),
    ],
    initial: [ACTIVE],
  },
  requirement: {
    name: "requirement",
    prefix: "REQ",
    artifact: "spec",
    section: "Requirements",
    fields: [
      ACCEPTANCE,
      CHECK,
      {
        flag: "from",
        label: "Derives from",
        about: "A decision that it comes from; repeatable",
        form: "ids",
        refersTo: "decision",
      },
      supersedes("requirement"),
      { flag: "scenario", label: "Scenario", about: "An example: given, when, then; repeatable", form: "lines" },
      FILES,
      {
        flag: "area",
        label: "Area",
        about: "The living spec that it joins (default: the project's slug)",
        form: "text",
      },
      { flag: "modifies", label: "Modifies", about: "The living requirement that it replaces", form: "text" },
      { flag: "removes", label: "Removes", about: "The living requirement that it ends", form: "text" },
    ],
    initial: [ACTIVE],
  },
  task: {
    name: "task",
    prefix: "T",
    artifact: "plan",
    section: "Tasks",
    fields: [
      ACCEPTANCE,
      // The Python specflo's validator wants a Verify line on every task.
      {
        flag: "verify",
        label: "Verify",
        about: "How a person would confirm it; never executed",
        form: "text",
        otherwise: "its checks pass",
      },
      CHECK,
      {
        flag: "from",
        label: "Implements",
        about: "A requirement that it implements; repeatable",
        form: "ids",
        required: true,
        refersTo: "requirement",
        activeOnly: true,
      },
      {
        flag: "depends-on",
        label: "Depends on",
        about: "A task that must be done first; repeatable",
        form: "ids",
        refersTo: "task",
      },
      FILES,
      { flag: "scope", label: "Scope", about: "Its size, in a word", form: "text" },
      supersedes("task"),
      {
        flag: "milestone",
        label: "Milestone",
        about: "The milestone that it belongs to",
        form: "id",
        refersTo: "milestone",
      },
      {
        flag: "priority",
        label: "Priority",
        about: "Ready work is taken lowest first",
        form: "text",
        oneOf: ["1", "2", "3"],
      },
    ],
    initial: [["Progress", "pending"], ACTIVE],
  },
  milestone: {
    name: "milestone",
    prefix: "M",
    artifact: "plan",
    section: "Milestones",
    fields: [
      {
        flag: "exit",
        label: "Exit",
        about: "What is true when it is reached; repeatable",
        form: "items",
        required: true,
      },
    ],
    initial: [],
  },
};

export function kindOfPrefix(prefix: string): EntryKind | undefined {
  return Object.values(ENTRY_KINDS).find((kind) => kind.prefix === prefix);
}
