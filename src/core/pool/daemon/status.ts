import type { Member } from "../config/model.ts";
import { fullPart } from "../rules/placement.ts";
import { isClosed, used } from "../rules/world.ts";
import type { PoolStatus } from "../wire.ts";
import type { LivePool } from "./live-pool.ts";
import type { Caller } from "./tokens.ts";

const iso = (time: number): string => new Date(time).toISOString();

/** Everyone sees what is taken. Only a developer sees by whom, apart from the caller's own. */
export function poolStatus({ config, world, leases, queue, consoles }: LivePool, caller: Caller): PoolStatus {
  const { holdings, reopens, now } = world;
  const shown = <Details extends { holder: string }>(details: Details): Partial<Details> =>
    caller.role === "developer" || details.holder === caller.name ? details : {};
  const stateOf = (member: Member): string => {
    if (!member.start) return consoles.stateOf(member.name);
    if (isClosed(member, world)) return "closed";
    return fullPart(member, holdings) ? "full" : "free";
  };
  return {
    pools: [...config.pools.values()].map(({ name, size, members }) => {
      return { name, lease_count: used(holdings, "pool", name), size, members: members.map((member) => member.name) };
    }),
    members: [...config.members.values()].map((member) => {
      const { name, capacity, egress } = member;
      return { name, lease_count: used(holdings, "member", name), capacity, egress, state: stateOf(member) };
    }),
    accounts: [...config.accounts.values()].map(({ name, cap }) => {
      const until = reopens.get(name) ?? 0;
      return { name, lease_count: used(holdings, "account", name), cap, closed_until: until > now ? iso(until) : null };
    }),
    leases: [...leases.live.values()].map(({ id, holder, label, agent, pool, phase, lastActivity }) => {
      return { ...shown({ lease: id, holder, label }), agent, pool, activity: phase, last_activity: iso(lastActivity) };
    }),
    queue: [...queue].map(({ id, holder, asked: { pool, team, label }, arrived }, index) => {
      return { place: index + 1, ...shown({ request: id, holder, label }), pool, team, since: iso(arrived) };
    }),
  };
}
