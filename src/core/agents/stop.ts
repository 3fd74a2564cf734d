import { rmSync } from "node:fs";
import type { AgentClient } from "./client.ts";
import { LATE, within } from "./deadline.ts";
import { agentError } from "./failures.ts";
import type { Frame } from "./json-lines.ts";
import { absence, tryConnect } from "./local.ts";
import type { AgentPaths } from "./paths.ts";
import { untilGone } from "./processes.ts";
import { readRecord } from "./record.ts";

export type StopResult = "stopped" | "already-stopped" | "detached";

const REAP_MS = 200;

/** Asks the agent to end itself. No recorded pid is ever signalled, so a recycled one comes to no harm. */
export async function stopAgent(paths: AgentPaths, timeoutMs: number, credentials?: Frame): Promise<StopResult> {
  const record = readRecord(paths);
  const client = await tryConnect(paths, credentials);
  if (!client) {
    if (readRecord(paths)?.state === "stopped") return "already-stopped";
    const error = absence(paths);
    if (record?.transport === "tui") for (const path of [paths.socket, paths.record]) rmSync(path, { force: true });
    throw error;
  }
  return stopThrough(client, timeoutMs, record?.pid);
}

/** `pid` is the agent's, if it runs on this machine. */
export async function stopThrough(client: AgentClient, timeoutMs: number, pid?: number): Promise<StopResult> {
  const reply = await within(timeoutMs, client.stop()).finally(() => client.close());
  if (reply === LATE) {
    const advice = pid ? `Its pid is ${pid}; run the stop again, or end that process.` : "Run the stop again.";
    throw agentError("agent-timeout", `agent '${client.name}' has not stopped yet. ${advice}`);
  }
  if (reply.detached) return "detached";
  // A process loses its sockets a moment before its pid.
  if (pid) await untilGone(pid, REAP_MS);
  return "stopped";
}
