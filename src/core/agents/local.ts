import { SpecfloError } from "../errors.ts";
import { listFolder } from "../workspace/files.ts";
import { AgentClient } from "./client.ts";
import { connectSocket } from "./connection.ts";
import { unknownAgent, unreachable } from "./failures.ts";
import type { Frame } from "./json-lines.ts";
import { type AgentPaths, agentPaths, isAgentName, stateFolder } from "./paths.ts";
import { type AgentRecord, type AgentState, type Ownership, readRecord, type Transport } from "./record.ts";

/** What `agent status --json` prints. */
export interface AgentView {
  readonly name: string;
  readonly state: AgentState | "dead" | "unknown";
  readonly alive: boolean;
  readonly transport: Transport | null;
  readonly ownership: Ownership | null;
  readonly status: Partial<AgentRecord> | null;
  readonly paths: { readonly socket: string; readonly events: string; readonly status: string };
}

/** A client of an agent on this machine, or null if nobody listens on its socket. */
export async function tryConnect(paths: AgentPaths, credentials?: Frame): Promise<AgentClient | null> {
  const connection = await connectSocket(paths.socket);
  return connection && new AgentClient(paths.name, connection, credentials);
}

export async function connectAgent(paths: AgentPaths, credentials?: Frame): Promise<AgentClient> {
  const client = await tryConnect(paths, credentials);
  if (client) return client;
  throw absence(paths);
}

/** Why nobody listens. */
export function absence(paths: AgentPaths): SpecfloError {
  const record = readRecord(paths);
  if (!record) return unknownAgent(paths.name);
  return unreachable(paths.name, `is ${stateOf(record)}; a new start can take its name`);
}

/** Only the socket shows that an agent lives. A recorded pid may belong to another process by now. */
export async function inspectAgent(paths: AgentPaths, credentials?: Frame): Promise<AgentView> {
  const client = await tryConnect(paths, credentials);
  const live = await client?.status().catch(unlessUnreachable).finally(client.close.bind(client));
  return viewOf(paths, live);
}

/** Without a `live` answer, the view is of the record on disk. */
export function viewOf(paths: AgentPaths, live?: AgentRecord): AgentView {
  const status = live ?? readRecord(paths);
  return {
    name: paths.name,
    state: live?.state ?? (status ? stateOf(status) : "unknown"),
    alive: live !== undefined,
    transport: status && (status.transport ?? "rpc"),
    ownership: status && (status.ownership ?? "managed"),
    status,
    paths: { socket: paths.socket, events: paths.events, status: paths.record },
  };
}

export async function listAgents(base: string = stateFolder()): Promise<AgentView[]> {
  const names = listFolder(base).flatMap((entry) => (entry.isDirectory() && isAgentName(entry.name) ? entry.name : []));
  const views = await Promise.all(names.sort().map((name) => inspectAgent(agentPaths(name, base))));
  return views.filter(({ state }) => state !== "unknown");
}

function stateOf(record: Partial<AgentRecord>): "stopped" | "dead" {
  return record.state === "stopped" ? "stopped" : "dead";
}

function unlessUnreachable(error: unknown): undefined {
  if (error instanceof SpecfloError && error.code === "agent-unreachable") return undefined;
  throw error;
}
