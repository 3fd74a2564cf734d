import { agentError } from "../failures.ts";
import { asText } from "../frame-values.ts";
import type { Frame } from "../json-lines.ts";
import type { AgentEvent, DialogAnswer } from "../protocol.ts";
import type { LiveAgent } from "../serve/live-agent.ts";
import { answerDialog } from "./dialog-policy.ts";

/** An agent that asks more often than this in one run is going round in circles. */
const MAX_ANSWERS_A_RUN = 25;

/** Answers the dialogs of a pi that nobody watches, and keeps track of those left open. */
export class Dialogs {
  private readonly open = new Set<string>();
  private asked = 0;

  constructor(
    private readonly agent: LiveAgent,
    private readonly autoConfirm: readonly string[] | null,
    private readonly send: (frame: Frame) => void,
  ) {}

  observe(event: AgentEvent): void {
    if (event.type === "agent_settled") this.startCount();
    const answer = event.type === "extension_ui_request" ? answerDialog(event, this.autoConfirm ?? []) : null;
    if (!answer) return;
    const { method, title } = event;
    const id = asText(event.id);
    this.open.add(id);
    if (this.agent.facts.ending) this.answer(id, { cancelled: true });
    else if (this.autoConfirm && ++this.asked <= MAX_ANSWERS_A_RUN) {
      this.agent.emit({ type: "host_dialog_answer", id, method, title, answer });
      this.answer(id, answer);
    } else this.leaveOpen(id, event);
  }

  private leaveOpen(id: string, { method, title, timeout }: AgentEvent): void {
    this.agent.emit({ type: "host_dialog_skipped", id, method, title });
    // pi closes a timed dialog by itself and tells nobody.
    if (typeof timeout === "number" && timeout > 0) setTimeout(() => this.forget(id), timeout);
    if (!this.autoConfirm) return;
    this.agent.emit({ type: "host_dialog_flood", count: this.asked });
    this.agent.update({ blocked: true });
  }

  answer(id: string, answer: DialogAnswer): void {
    if (!this.open.has(id)) throw agentError("no-dialog", "no dialog with that id is open.");
    this.send({ type: "extension_ui_response", id, ...answer });
    this.forget(id);
  }

  /** pi neither aborts nor reads a steer while a dialog holds its tool call. */
  dismissAll(): void {
    for (const id of this.open) this.answer(id, { cancelled: true });
    this.startCount();
  }

  startCount(): void {
    this.asked = 0;
    this.agent.update({ blocked: false });
  }

  private forget(id: string): void {
    this.open.delete(id);
    if (this.open.size === 0) this.agent.update({ blocked: false });
  }
}
