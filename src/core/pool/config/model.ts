import type { Egress } from "../egress.ts";

export interface Account {
  readonly name: string;
  /** Leases at once, across all pools. */
  readonly cap: number;
  readonly keyEnv: string;
}

/** One entry of pi's `models.json`, under its name. */
export interface Provider {
  readonly name: string;
  readonly settings: Readonly<Record<string, unknown>>;
}

/** How the pool starts a member's pi. */
export interface Start {
  /** The words that lead to another machine or container. None for a pi on this one. */
  readonly launcher: readonly string[];
  readonly pi: readonly string[];
  readonly cwd: string | null;
  readonly provider: Provider;
  readonly model: string | null;
}

export interface Member {
  readonly name: string;
  readonly capacity: number;
  readonly egress: Egress;
  readonly account: Account | null;
  readonly labels: readonly string[];
  /** Null for a console, whose process is a developer's. */
  readonly start: Start | null;
}

export interface PackedFile {
  readonly path: string;
  readonly content: string | Uint8Array;
  readonly executable?: boolean;
}

export interface Definition {
  readonly name: string;
  readonly prompt: string;
  readonly tools: readonly string[];
  readonly skillFiles: readonly PackedFile[];
  readonly deny: readonly string[];
  /** The names under `env` and `credentials`. */
  readonly variables: readonly string[];
  readonly needs: readonly string[];
  readonly egress: Egress;
  readonly projectContext: boolean;
}

export interface Pool {
  readonly name: string;
  readonly definition: Definition;
  readonly members: readonly Member[];
  readonly size: number;
  readonly idleDefaultMs: number;
  readonly idleMaxMs: number;
  readonly preemptAfterMs: number | null;
}

/** One member to be found: a role of a team, or all of a plain request. */
export interface Seat {
  readonly role: string | null;
  readonly pool: Pool;
}

export interface PoolConfig {
  readonly accounts: ReadonlyMap<string, Account>;
  readonly members: ReadonlyMap<string, Member>;
  readonly pools: ReadonlyMap<string, Pool>;
  readonly teams: ReadonlyMap<string, readonly Seat[]>;
}
