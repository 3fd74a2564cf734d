import { finishedMessage, type PiMessage, textOf } from "../messages.ts";
import type { AgentEvent } from "../protocol.ts";

/** From an accepted prompt or `agent_start`, through retries, compaction and steering, to `agent_settled`. */
export interface Run {
  state: "open" | "settled" | "aborted";
  /** Its newest assistant message. */
  message: PiMessage | null;
}

/** Follows pi's runs, so that a waiter holds the very run that it waits for. */
export class Runs {
  current: Run | null = null;
  /** The newest run, if a client started it, until some client has been told how it ended. */
  unreported: Run | null = null;
  /** The final assistant message of the newest run that had one. */
  final: PiMessage | null = null;

  open(): Run {
    if (!this.current) this.unreported = null;
    this.current ??= { state: "open", message: null };
    return this.current;
  }

  observe(event: AgentEvent): void {
    if (event.type === "agent_start") this.open();
    const run = this.current;
    if (!run) return;
    const message = finishedMessage(event);
    if (message && isAnswer(message)) run.message = message;
    if (event.type !== "agent_settled") return;
    run.state = event.aborted ? "aborted" : "settled";
    this.final = run.message ?? this.final;
    this.current = null;
  }
}

/** An abort between turns leaves an empty assistant message, which is no answer. */
export function isAnswer(message: PiMessage): boolean {
  return message.role === "assistant" && (message.stopReason !== "aborted" || textOf(message) !== "");
}
