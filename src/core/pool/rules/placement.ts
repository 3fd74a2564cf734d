import type { Member, Seat } from "../config/model.ts";
import { isWithin } from "../egress.ts";
import { isClosed, type Slot, slotOf, used, type Want, type World } from "./world.ts";

/** A seat with the members that could fill it, in the pool's order. */
export interface Choice {
  readonly seat: Seat;
  readonly members: readonly Member[];
}

export interface Placed {
  readonly seat: Seat;
  readonly member: Member;
  readonly slot: Slot;
}

export function choicesOf({ seats, ceiling, barred }: Want, usable: (member: Member, seat: Seat) => boolean): Choice[] {
  return seats.map((seat) => ({
    seat,
    members: seat.pool.members.filter(
      (member) => isWithin(member.egress, ceiling) && !barred?.includes(member.name) && usable(member, seat),
    ),
  }));
}

export function isAvailable(member: Member, world: World): boolean {
  return !isClosed(member, world) && (member.start !== null || world.consoles.has(member.name));
}

/**
 * A member for every seat, or null. Each seat takes the first member with room. One that finds none moves an earlier
 * seat elsewhere, as in bipartite matching, so a team is placed whenever any arrangement fits.
 */
export function place(choices: readonly Choice[], taken: readonly Slot[]): Placed[] | null {
  for (const { pool } of choices.map(({ seat }) => seat)) {
    const wanted = choices.filter(({ seat }) => seat.pool === pool).length;
    if (used(taken, "pool", pool.name) + wanted > pool.size) return null;
  }
  const placed = new Map<Choice, Placed>();
  const put = (choice: Choice, member: Member): void =>
    void placed.set(choice, { seat: choice.seat, member, slot: slotOf(choice.seat, member) });

  const seat = (choice: Choice, moved: Set<Choice>): boolean => {
    moved.add(choice);
    const slots = [...taken, ...[...placed.values()].map(({ slot }) => slot)];
    const roomy = choice.members.find((member) => !fullPart(member, slots));
    if (roomy) {
      put(choice, roomy);
      return true;
    }
    for (const member of choice.members) {
      const full = fullPart(member, slots);
      for (const [other, before] of [...placed]) {
        if (moved.has(other) || !full || before.slot[full.kind] !== full.name) continue;
        placed.delete(other);
        put(choice, member);
        if (seat(other, moved)) return true;
        placed.delete(choice);
        placed.set(other, before);
      }
    }
    return false;
  };
  if (!choices.every((choice) => seat(choice, new Set()))) return null;
  return choices.flatMap((choice) => placed.get(choice) ?? []);
}

/** What keeps a member from taking one more lease. */
export function fullPart(
  { name, capacity, account }: Member,
  slots: readonly Slot[],
): { kind: "member" | "account"; name: string } | null {
  if (used(slots, "member", name) >= capacity) return { kind: "member", name };
  return account && used(slots, "account", account.name) >= account.cap
    ? { kind: "account", name: account.name }
    : null;
}
