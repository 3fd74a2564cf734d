import { firstLine } from "../../core/documents/values.ts";
import type { LedgerEvent } from "../../core/ledger/events.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { scheduleOf } from "../../core/projects/schedule.ts";
import { blockedReason } from "../../core/projects/task-state.ts";
import { unapprovedChanges } from "../../core/proof/approvals.ts";
import { livingConflicts } from "../../core/workflow/living-gates.ts";
import type { Step } from "../../core/workflow/next-step.ts";
import type { Wait } from "../model.ts";

/** What an agent cannot settle alone: blocks, approvals, reviews, gates and a milestone's exit. */
export function waitingOn(files: ProjectFiles, step: Step, events: readonly LedgerEvent[]): Wait[] {
  const { status, phase } = files.project;
  if (status !== "active") return [];
  const { plan } = files;
  const waits: Wait[] = unapprovedChanges(files, events).map(({ id, how }) => {
    return { mark: "approval", text: `A check was ${how} after approval`, tab: "trace", id };
  });
  for (const task of plan?.tasks ?? []) {
    if (task.progress !== "blocked") continue;
    waits.push({ mark: "blocked", text: firstLine(blockedReason(task) ?? task.text), tab: "board", id: task.id });
  }
  waits.push(...livingConflicts(files).map((text) => ({ mark: "conflict", text, tab: "spec" })));
  const reached = plan && phase === "execute" ? scheduleOf(plan) : null;
  if (reached?.boundary && reached.current) {
    const { id, title } = reached.boundary.milestone;
    waits.push({ mark: "gate", text: `${firstLine(title)} is done; confirm its exit criteria`, tab: "board", id });
  }
  if (step.action === "review") waits.push({ mark: "review", text: step.text, tab: "reviews" });
  if (step.action === "advance")
    waits.push({ mark: "gate", text: step.text, tab: phase === "execute" ? "board" : phase });
  return waits;
}
