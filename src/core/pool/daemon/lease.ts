import type { Holding, Slot } from "../rules/world.ts";

export interface Ending {
  readonly state: "released" | "expired" | "preempted";
  /** As the holder is told it, after the word "lease". */
  readonly cause: string;
}

export const RELEASED: Ending = { state: "released", cause: "released" };
export const EXPIRED: Ending = { state: "expired", cause: "expired" };
export const preemptedBy = (request: string): Ending => ({ state: "preempted", cause: `preempted by ${request}` });

/** A lease as it is stored. */
export interface Lease extends Slot {
  readonly id: string;
  /** Its team's lease id, or its own. */
  readonly group: string;
  readonly role: string | null;
  readonly agent: string;
  /** Where its host lives, which a later daemon may not share. */
  readonly stateFolder: string;
  /** False for a console, whose process the pool must leave running. */
  readonly started: boolean;
  readonly tokenHash: string;
  readonly holder: string;
  readonly label: string;
  readonly acquired: number;
  readonly idleLimitMs: number;
  readonly preemptAfterMs: number | null;
  phase: Holding["phase"];
  lastActivity: number;
  ending: Ending | null;
}

/** What is remembered of a group once its members have stopped. */
export interface PastLease {
  readonly ending: Ending;
  readonly holder: string;
  readonly tokenHashes: readonly string[];
}
