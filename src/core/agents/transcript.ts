import { asText } from "./frame-values.ts";
import { finishedMessage, textOf } from "./messages.ts";
import type { AgentEvent } from "./protocol.ts";

const MAX_ENTRY_LENGTH = 4000;

const ENTRIES: Readonly<Record<string, (event: AgentEvent) => string | null>> = {
  message_end(event) {
    const message = finishedMessage(event);
    if (message?.stopReason === "error") return `error: ${asText(message.errorMessage)}`;
    const text = message?.role === "user" || message?.role === "assistant" ? textOf(message) : "";
    return text ? `${message?.role}: ${text}` : null;
  },
  tool_execution_start: ({ toolName, args }) => `tool: ${asText(toolName)} ${JSON.stringify(args)}`,
  tool_execution_end: ({ toolName, isError }) => (isError ? `tool: ${asText(toolName)} failed` : null),
  extension_error: ({ error }) => `error: ${asText(error)}`,
  ui_prompt_start: ({ kind, title }) => `dialog: ${asText(kind)} ${asText(title)}`,
  host_dialog_answer: ({ method, title, answer }) =>
    `dialog: ${asText(method)} ${asText(title)} answered ${JSON.stringify(answer)}`,
  host_dialog_skipped: ({ method, title }) => `dialog: ${asText(method)} ${asText(title)} left open`,
  host_state: ({ state }) => `[${asText(state)}]`,
  host_error: ({ error }) => `error: ${asText(error)}`,
  process_exit: ({ exit_code }) => `pi exited with code ${asText(exit_code)}`,
};

/** An event as people read it, or null for one that tells them nothing. Later lines are indented, to forge no entry. */
export function describeEvent(event: AgentEvent): string | null {
  const entry = Object.hasOwn(ENTRIES, event.type) ? ENTRIES[event.type]?.(event) : null;
  if (!entry) return null;
  const shown = entry.length > MAX_ENTRY_LENGTH ? `${entry.slice(0, MAX_ENTRY_LENGTH)}...` : entry;
  return `${String(event.ts).slice(11, 19)} ${shown.replaceAll("\n", "\n         ")}`;
}
