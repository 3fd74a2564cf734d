import type { Member, Seat } from "../config/model.ts";
import type { Egress } from "../egress.ts";

/** What a lease takes up. */
export interface Slot {
  readonly pool: string;
  readonly member: string;
  readonly account: string | null;
}

/** A lease that takes up its slot, which it does until its member's process has stopped. */
export interface Holding extends Slot {
  /** The id that it is granted and ended under: its team's, or its own. */
  readonly group: string;
  /** `stuck` is an ended lease whose member would not stop, so that nobody counts on its slot. */
  readonly phase: "starting" | "idle" | "working" | "stopping" | "stuck";
  readonly lastActivity: number;
  readonly idleLimitMs: number;
  readonly preemptAfterMs: number | null;
}

/** All that the rules look at, the time included. */
export interface World {
  readonly now: number;
  readonly holdings: readonly Holding[];
  /** When each account that was ever closed reopens. */
  readonly reopens: ReadonlyMap<string, number>;
  /** The consoles that could be lent once they are free. */
  readonly consoles: ReadonlySet<string>;
}

export interface Want {
  readonly seats: readonly Seat[];
  readonly ceiling: Egress;
  /** Members that cannot work in the files that the request needs. */
  readonly barred?: readonly string[];
}

export function isClosed({ account }: Member, { reopens, now }: World): boolean {
  return account !== null && (reopens.get(account.name) ?? 0) > now;
}

export function slotOf({ pool }: Seat, member: Member): Slot {
  return { pool: pool.name, member: member.name, account: member.account?.name ?? null };
}

export function used(slots: readonly Slot[], kind: keyof Slot, name: string): number {
  return slots.reduce((sum, slot) => sum + Number(slot[kind] === name), 0);
}

export function groupsOf(holdings: readonly Holding[]): [string, Holding[]][] {
  return [...Map.groupBy(holdings, ({ group }) => group)];
}
