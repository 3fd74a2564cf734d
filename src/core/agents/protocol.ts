import type { Frame } from "./json-lines.ts";
import type { AgentRecord } from "./record.ts";

// One JSON object a line, both ways. The rpc host and the pi extension answer the same requests.

export const MAX_PROMPT_BYTES = 8 * 1024 * 1024;
/** Room for the longest prompt with every character escaped. */
export const MAX_REQUEST_BYTES = 7 * MAX_PROMPT_BYTES;
/** The longest delay that a timer can hold, less a client's margin. */
export const MAX_TIMEOUT_MS = 2_000_000_000;

/** How a prompt joins a run that is under way. */
export type Delivery = "steer" | "followUp";
/** What pi did with a prompt. `handled` is an extension's command, which has no run of its own. */
export type Disposition = "started" | "queued" | "handled";

export interface DialogAnswer {
  readonly confirmed?: boolean;
  readonly value?: string;
  readonly cancelled?: boolean;
}

export interface PromptRequest {
  readonly message: string;
  readonly delivery?: Delivery;
  /** False answers as soon as pi has accepted the prompt. */
  readonly wait?: boolean;
  readonly timeout_ms?: number;
}

export interface Answer {
  readonly text: string;
  /** pi's reason for the end of the message, such as `stop` or `length`. */
  readonly stop_reason: string | null;
}

/** The SHA-256 of the two tokens that open a leased agent: its holder's and the pool's. */
export interface LeaseKeys {
  readonly token_hash: string;
  readonly pool_hash: string;
}

/** Printed by a launcher once it has read its preamble. */
export const LAUNCHER_READY = "launcher_ready";

type Empty = Readonly<Record<never, never>>;

/** Each request's fields, and the `data` of its response. */
export interface Verbs {
  status: [Empty, { readonly status: AgentRecord }];
  prompt: [PromptRequest, { readonly disposition: Disposition; readonly settled: boolean } & Answer];
  wait: [{ readonly timeout_ms?: number }, Empty];
  last: [Empty, Answer];
  reset: [Empty, Empty];
  stop: [Empty, { readonly detached: boolean }];
  answer: [{ readonly dialog: string } & DialogAnswer, Empty];
  /** Every later event goes to this connection. Those before it lie in the log below `log_offset`. */
  subscribe: [Empty, { readonly log_offset: number }];
  /** For a lease's holder: bytes of the log in base64, from the lease's start at the earliest. */
  log: [{ readonly from?: number }, { readonly bytes: string; readonly next: number }];
  /** Lends an idle agent to a lease, with its context cleared. */
  lease_bind: [LeaseKeys, Empty];
  lease_clear: [Empty, Empty];
}

export type Verb = keyof Verbs;
export type RequestOf<Name extends Verb> = Verbs[Name][0];
export type ReplyOf<Name extends Verb> = Verbs[Name][1];

export type Response = { readonly type: "response"; readonly command: string; readonly id?: unknown } & (
  | { readonly success: true; readonly data: unknown }
  | { readonly success: false; readonly error: string; readonly code: string; readonly exit_code: number }
);

/** One of pi's events, or one of the host's own. */
export type AgentEvent = Frame & { readonly type: string };
