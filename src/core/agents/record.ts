import { existsSync, readFileSync } from "node:fs";
import { decodeLine } from "./json-lines.ts";
import type { Pane } from "./panes/backend.ts";
import type { AgentPaths } from "./paths.ts";

export type AgentState = "starting" | "idle" | "working" | "needs-attention" | "exited" | "stopped";
export type Transport = "rpc" | "tui";
export type Ownership = "managed" | "adopted";

export interface Tokens {
  readonly input: number;
  readonly output: number;
  readonly cache_read: number;
  readonly cache_write: number;
  readonly total: number;
}

export interface Spending {
  readonly tokens: Tokens;
  /** In dollars, by pi's price list. */
  readonly cost: number;
  readonly context_tokens: number | null;
  readonly context_window: number | null;
  readonly context_percent: number | null;
}

/** `status.json`. Whoever serves the agent writes it; only an answer on the socket shows that it is current. */
export interface AgentRecord extends Spending {
  readonly name: string;
  readonly state: AgentState;
  readonly transport: Transport;
  readonly ownership: Ownership;
  /** The process that answers on the socket: the host, or an interactive pi itself. */
  readonly pid: number;
  readonly host_pid: number;
  readonly pi_pid: number | null;
  readonly socket: string;
  readonly cwd: string;
  readonly pane: Pane | null;
  readonly herdr_workspace: string | null;
  readonly herdr_tab: string | null;
  readonly herdr_pane: string | null;
  readonly last_activity: string;
}

/** Null if there is none. A record that cannot be read has no fields, so that its agent shows as dead. */
export function readRecord({ record }: AgentPaths): Partial<AgentRecord> | null {
  try {
    return decodeLine(readFileSync(record, "utf8")) ?? {};
  } catch {
    return existsSync(record) ? {} : null;
  }
}
