import { isWithin } from "../egress.ts";
import { type Declared, type Faults, lookUp } from "./faults.ts";
import { type Complain, count, duration, listOf, name, optional, text, type Values } from "./fields.ts";
import type { Definition, Member, Pool, Seat } from "./model.ts";

export const POOL_FIELDS = {
  name,
  definition: text,
  members: listOf(text),
  size: count,
  idle_default: duration,
  idle_max: duration,
  preempt_after: optional(duration, null),
};

export function buildPool(
  values: Values<typeof POOL_FIELDS>,
  definitions: Declared<Definition>,
  declared: Declared<Member>,
  complain: Complain,
): Pool | null {
  const { name, size, idle_default: idleDefaultMs, idle_max: idleMaxMs, preempt_after: preemptAfterMs } = values;
  const definition = lookUp(definitions, values.definition, "definition", complain);
  const members = values.members.flatMap((member) => lookUp(declared, member, "members", complain) ?? []);
  const capacity = members.reduce((sum, member) => sum + member.capacity, 0);
  if (new Set(values.members).size < values.members.length) complain("members", "lists a member twice");
  if (members.length === values.members.length && size > capacity) {
    complain("size", `is more than the ${capacity} that its members can hold`);
  }
  if (idleDefaultMs > idleMaxMs) complain("idle_default", "is longer than idle_max");
  if (preemptAfterMs && preemptAfterMs >= idleDefaultMs) complain("preempt_after", "must be less than idle_default");
  if (!definition) return null;
  for (const member of members) {
    const lacking = definition.needs.filter((need) => !member.labels.includes(need));
    if (lacking.length > 0) complain("members", `has ${member.name}, which lacks the label ${lacking.join(", ")}`);
    if (!isWithin(member.egress, definition.egress)) {
      complain("members", `has ${member.name}, whose egress is more open than the definition's ${definition.egress}`);
    }
  }
  return { name, definition, members, size, idleDefaultMs, idleMaxMs, preemptAfterMs };
}

const ROLE_FIELDS = { name, pool: text, count: optional(count, 1) };

export function buildTeam(file: string, roles: readonly unknown[], pools: Declared<Pool>, faults: Faults): Seat[] {
  if (roles.length === 0) faults.at(file)("roles", "must list at least one role");
  const seats = faults.named(`${file}: role`, roles, ROLE_FIELDS, (role, complain) => {
    const pool = lookUp(pools, role.pool, "pool", complain);
    if (pool && role.count > pool.size) complain("count", `is more than the size of pool ${pool.name}`);
    return pool && Array.from({ length: role.count }, (): Seat => ({ role: role.name, pool }));
  });
  return [...seats.values()].flatMap((list) => list ?? []);
}
