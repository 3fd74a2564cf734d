import { parseDuration } from "../workspace/duration.ts";
import { agentError } from "./failures.ts";
import { MAX_TIMEOUT_MS } from "./protocol.ts";

/** Milliseconds. `source` names the flag or variable in the error. */
export function parseTimeout(text: string, source: string): number {
  const ms = parseDuration(text);
  if (ms === null) throw agentError("usage", `${source} takes seconds, or a time such as 90s or 10m.`);
  return Math.min(ms, MAX_TIMEOUT_MS);
}

/** Without the flag there is no limit. */
export function timeoutFlag(text: string | undefined): number | undefined {
  return text === undefined ? undefined : parseTimeout(text, "--timeout");
}
