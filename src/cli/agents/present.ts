import type { AgentView } from "../../core/agents/local.ts";
import type { Answer } from "../../core/agents/protocol.ts";

export function agentRow({ name, state, transport, ownership, status }: AgentView): string[] {
  if (!status) return [name, state];
  const facts = (["host_pid", "pi_pid", "last_activity"] as const).map((key) => `${key}=${status[key] ?? "-"}`);
  return [name, state, `${transport} ${ownership}`, ...facts];
}

/** Warns of an answer that looks whole and is not. */
export function answerNotes({ stop_reason }: Answer): string[] {
  if (stop_reason === "length") return ["the answer was cut off at the model's output limit."];
  return stop_reason === "aborted" ? ["the answer was cut off by an abort."] : [];
}
