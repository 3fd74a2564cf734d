import { fieldValue } from "../documents/document.ts";
import { addField, setField, setWord, textField } from "../documents/entry-edits.ts";
import { summarizeIds } from "../documents/ids.ts";
import type { Splice } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import { today } from "../workspace/clock.ts";
import { claimOf, claimText } from "./claims.ts";
import type { ProjectDraft } from "./draft.ts";
import type { Progress, Task } from "./plan.ts";
import { openDependencies } from "./schedule.ts";

export interface Transition {
  readonly id: string;
  readonly progress: Progress;
  readonly blocked: string | null;
}

/** The fields that belong to one state, in stored form. Moving a task clears each that the move does not set. */
type StateFields = { readonly [Label in "Blocked" | "Claim" | "Proof" | "Waived"]?: string | null };

interface MoveDetails {
  readonly forced?: true;
  readonly proof?: string;
  readonly reason?: string;
  readonly by?: string;
}

export function moveTask(
  draft: ProjectDraft,
  task: Task,
  to: Progress,
  fields: StateFields,
  details: MoveDetails,
): void {
  const document = draft.requireDocument("plan");
  const state = Object.entries({ Blocked: null, Claim: null, Proof: null, Waived: null, ...fields });
  draft.splice("plan", [
    ...setWord(document, task.entry, "Progress", to),
    ...state.flatMap(([label, stored]) => setField(document, task.entry, label, stored)),
  ]);
  if (task.progress !== to || Object.values(details).some(Boolean)) {
    draft.record({ event: "transition", ids: [task.id], from: task.progress, to, ...details });
  }
}

export function startTask(draft: ProjectDraft, task: Task, options: { force?: boolean; by?: string } = {}): Transition {
  const open = task.progress === "in_progress" ? [] : openDependencies(draft.requirePlan(), task);
  if (open.length > 0 && !options.force) {
    const message = `${task.id} depends on ${summarizeIds(open)}, not done yet. Finish that first, or pass --force.`;
    throw new SpecfloError("dependencies-open", message);
  }
  if (task.progress === "done") draft.notes.push(`${task.id} was done, and must now be proven again.`);
  const { phase } = draft.project;
  if (phase !== "execute")
    draft.notes.push(`The project is still in its ${phase} phase. \`specflo advance\` moves it on.`);
  const claim = claimOf(task, draft.now);
  const by = options.by ?? (claim?.lapsed ? undefined : claim?.by);
  const fields = { Claim: by === undefined ? null : claimText(by, draft.now) };
  moveTask(draft, task, "in_progress", fields, { forced: open.length > 0 || undefined, by: options.by });
  return { id: task.id, progress: "in_progress", blocked: null };
}

export function blockTask(draft: ProjectDraft, task: Task, reason?: string): Transition {
  moveTask(draft, task, "blocked", { Blocked: reason ? textField("Blocked", reason)[1] : null }, { reason });
  return { id: task.id, progress: "blocked", blocked: reason || null };
}

export function reopenTask(draft: ProjectDraft, task: Task): Transition {
  moveTask(draft, task, "pending", {}, {});
  return { id: task.id, progress: "pending", blocked: null };
}

/** Touching a claimed task keeps its claim alive. */
export function renewClaim(draft: ProjectDraft, task: Task): Splice[] {
  const claim = claimOf(task, draft.now);
  return claim ? setField(draft.requireDocument("plan"), task.entry, "Claim", claimText(claim.by, draft.now)) : [];
}

export function noteTask(draft: ProjectDraft, task: Task, text: string): void {
  if (text.trim() === "") throw new SpecfloError("invalid-input", "A note must not be blank.");
  const note = textField("Note", `${today(draft.now)} [Note] ${text}`);
  draft.splice("plan", [...renewClaim(draft, task), addField(draft.requireDocument("plan"), task.entry, note)]);
}

export function blockedReason({ entry, progress }: Task): string | null {
  return progress === "blocked" ? fieldValue(entry, "blocked") || null : null;
}
