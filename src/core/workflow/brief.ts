import type { CoveringRule } from "../contracts/covering.ts";
import { entryText, fieldValue, fieldValues } from "../documents/document.ts";
import { firstLine } from "../documents/values.ts";
import { type Claim, claimOf } from "../projects/claims.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { proseOf } from "../projects/prose.ts";
import { BOOKKEEPING } from "../projects/reviews.ts";
import { isWorkingAhead, scheduleOf } from "../projects/schedule.ts";
import { standingEntries } from "../projects/supersession.ts";
import { blockedReason } from "../projects/task-state.ts";
import { isChanged } from "../proof/approval-marks.ts";
import { type Proof, proofOf } from "../proof/proof-state.ts";
import { rulesFor } from "./contract-gates.ts";
import { livingFor, type Touched } from "./living-gates.ts";
import { type BoundaryShape, boundaryShape, boundaryText } from "./shapes.ts";

export interface TaskDetail {
  readonly id: string;
  readonly text: string;
  readonly acceptance: string;
  readonly verify: string;
  readonly implements: readonly string[];
  readonly depends_on: readonly string[];
  readonly files: string | null;
  readonly scope: string | null;
  readonly progress: string;
  readonly status: "active" | "superseded";
  readonly checks: readonly string[];
  readonly proof: Proof | null;
  readonly changed: boolean;
  readonly milestone: string | null;
  readonly priority: number | null;
  readonly claim: Claim | null;
  readonly blocked: string | null;
  readonly notes: readonly string[];
}

/** All that is needed to build one task, and no more. */
export interface Brief {
  readonly task: TaskDetail | null;
  readonly requirements: readonly { readonly id: string; readonly section: string | null }[];
  /** The contract rules that cover the task's files. */
  readonly rules: readonly CoveringRule[];
  /** The living requirements that cover them. */
  readonly living: readonly Touched[];
  readonly global_constraints: string | null;
  readonly working_ahead: boolean | null;
  readonly boundary: BoundaryShape | null;
  readonly test_command: string | null;
}

function taskDetail(files: ProjectFiles, task: Task): TaskDetail {
  const { entry } = task;
  return {
    id: task.id,
    text: task.text,
    acceptance: task.acceptance,
    verify: fieldValue(entry, "verify") ?? "",
    implements: task.from,
    depends_on: task.dependsOn,
    files: fieldValue(entry, "files") || null,
    scope: fieldValue(entry, "scope") || null,
    progress: task.progress,
    status: task.active ? "active" : "superseded",
    checks: task.checks,
    proof: proofOf(task, files.workspace.config.test_command),
    changed: isChanged(task),
    milestone: task.milestone,
    priority: task.priority,
    claim: claimOf(task, new Date()),
    blocked: blockedReason(task),
    notes: fieldValues(entry, "note"),
  };
}

export function briefOf(files: ProjectFiles, task: Task | null): Brief {
  const plan = files.requirePlan();
  const schedule = scheduleOf(plan);
  const spec = task && files.document("spec");
  // A superseded requirement is followed by the one that replaced it, which is what the task must now meet.
  const standing = standingEntries(spec ? files.requirements : []);
  const cited = new Set(task?.from.flatMap((id) => [id, standing(id)?.id ?? id]));
  return {
    task: task && taskDetail(files, task),
    requirements: [...cited].map((id) => {
      const entry = spec?.entries.find((candidate) => candidate.id === id);
      return { id, section: spec && entry ? entryText(spec, entry, BOOKKEEPING) : null };
    }),
    rules: task ? rulesFor(files, task) : [],
    living: task ? livingFor(files, task) : [],
    global_constraints: proseOf(plan.document, "Global constraints") || null,
    working_ahead: task && isWorkingAhead(schedule, task),
    boundary: boundaryShape(schedule),
    test_command: files.workspace.config.test_command,
  };
}

/** Later lines of a value are indented, so that none reads as another field. */
export function labelled(label: string, value: string | null | undefined | false): string[] {
  return value ? [`${label}: ${value.replaceAll("\n", "\n  ")}`] : [];
}

const LIVING_SHOWN = 20;

function livingText(living: readonly Touched[]): string {
  const rest = living.length - LIVING_SHOWN;
  return [
    "Living requirements on these files (`specflo spec show ID`):",
    ...living.slice(0, LIVING_SHOWN).map(({ id, text }) => `${id}: ${firstLine(text, 120)}`),
    ...(rest > 0 ? [`and ${rest} more: \`specflo spec find --file PATH\``] : []),
  ].join("\n");
}

export function briefText({
  task,
  requirements,
  rules,
  living,
  global_constraints,
  working_ahead,
  boundary,
  test_command,
}: Brief): string {
  const head = task && [
    ...labelled(
      `${task.id} [${task.status === "active" ? task.progress : task.status}${task.proof ? `, ${task.proof}` : ""}]`,
      task.text || " ",
    ),
    ...labelled("Acceptance", task.acceptance),
    ...task.checks.flatMap((check) => labelled("Check", check)),
    ...labelled("Check (test_command)", task.checks.length === 0 && test_command),
    ...labelled("Verify", task.verify !== "its checks pass" && task.verify),
    ...labelled("Depends on", task.depends_on.join(", ")),
    ...labelled("Files", task.files),
    ...labelled("Scope", task.scope),
    ...labelled("Milestone", task.milestone && task.milestone + (working_ahead ? " (ahead of the current one)" : "")),
    ...labelled("Claimed by", task.claim && task.claim.by + (task.claim.lapsed ? " (lapsed)" : "")),
    ...labelled("Blocked", task.blocked),
    ...labelled("Changed", task.changed && "since approval"),
    ...task.notes.flatMap((note) => labelled("Note", note)),
  ];
  return [
    head?.join("\n") ?? "Every task is done.",
    ...requirements.map(
      ({ id, section }) => section?.replace("- Status: active\n", "").trimEnd() ?? `${id} is not in the spec.`,
    ),
    rules.length > 0 && ["Contract rules:", ...rules.flatMap(({ id, title }) => labelled(id, title))].join("\n"),
    living.length > 0 && livingText(living),
    global_constraints && `Global constraints:\n${global_constraints}`,
    boundary && boundaryText(boundary),
  ]
    .filter(Boolean)
    .join("\n\n");
}
