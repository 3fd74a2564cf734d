import { SpecfloError } from "../../errors.ts";
import type { Member } from "../config/model.ts";
import { isWithin, stricter } from "../egress.ts";
import { choicesOf, fullPart, isAvailable, place } from "./placement.ts";
import { isClosed, used, type Want, type World } from "./world.ts";

/** Why no amount of waiting would help, if that is so. */
export function refusalOf(want: Want, world: World): SpecfloError | null {
  const open = choicesOf(want, (member) => !isClosed(member, world));
  if (place(open, [])) return null;
  const eligible = choicesOf(want, () => true);
  const bare = eligible.find(({ members }) => members.length === 0)?.seat.pool;
  if (bare?.members.some(({ egress }) => isWithin(egress, want.ceiling))) {
    const cause = "Each that is under the egress ceiling is a console, or does not share its file system.";
    return new SpecfloError("unshared", `No member of pool ${bare.name} can work in this checkout. ${cause}`);
  }
  if (bare) {
    const ceiling = stricter(want.ceiling, bare.definition.egress);
    const source = "That is the strictest of --egress, the pool's definition and the project's pin.";
    return new SpecfloError("egress", `Pool ${bare.name} has no member under the egress ceiling ${ceiling}. ${source}`);
  }
  if (!place(eligible, [])) {
    const advice = "Raise a size, capacity or cap, or ask for a smaller team.";
    return new SpecfloError("team-too-big", `The team would not fit even if every member were free. ${advice}`);
  }
  const closed = eligible.flatMap(({ members }) => members.filter((member) => isClosed(member, world)));
  const sentences = new Set(closed.map((member) => closure(member, world)));
  return new SpecfloError("account-closed", `No member can be leased: ${[...sentences].join("; ")}. Ask again then.`);
}

/** What a request is waiting for, in words. */
export function whatIsFull(want: Want, world: World): string {
  const { holdings } = world;
  const reasons = choicesOf(want, () => true).flatMap(({ seat: { pool }, members }) => {
    const out = used(holdings, "pool", pool.name);
    const needed = want.seats.filter((seat) => seat.pool === pool).length;
    if (out + needed > pool.size) return `pool ${pool.name} has ${out} of ${pool.size} leases out`;
    return members.flatMap((member) => {
      const full = fullPart(member, holdings);
      if (full) return `${full.kind} ${full.name} is at its ${full.kind === "member" ? "capacity" : "cap"}`;
      if (isClosed(member, world)) return closure(member, world);
      return isAvailable(member, world) ? [] : `console ${member.name} is offline or in use`;
    });
  });
  return [...new Set(reasons)].join("; ") || "what is free is too little, or is kept for an earlier request";
}

function closure({ account }: Member, { reopens }: World): string {
  const name = account?.name ?? "";
  return `account ${name} is closed until ${new Date(reopens.get(name) ?? 0).toISOString()}`;
}
