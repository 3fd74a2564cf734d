import { asText } from "./frame-values.ts";
import type { AgentEvent } from "./protocol.ts";

/** The parts of one of pi's messages that matter here. */
export interface PiMessage {
  readonly role?: string;
  readonly model?: string;
  readonly content?: unknown;
  readonly stopReason?: string;
  readonly errorMessage?: string;
  readonly usage?: unknown;
  /** When it was begun, in milliseconds. */
  readonly timestamp?: number;
}

/** The message that an event completes, if it is such an event. */
export function finishedMessage(event: AgentEvent): PiMessage | null {
  return event.type === "message_end" ? ((event.message as PiMessage | undefined) ?? null) : null;
}

export function textOf({ content }: PiMessage): string {
  if (!Array.isArray(content)) return typeof content === "string" ? content : "";
  return content.map((block) => (block?.type === "text" ? asText(block.text) : "")).join("");
}
