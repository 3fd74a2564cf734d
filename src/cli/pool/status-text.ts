import type { PoolStatus } from "../../core/pool/wire.ts";
import { columns } from "../columns.ts";

const table = (head: string[], rows: string[][]): string => (rows.length > 0 ? columns([head, ...rows]) : "");

export function poolStatusText({ pools, members, accounts, leases, queue }: PoolStatus): string {
  const tables = [
    table(
      ["POOL", "LEASES", "MEMBERS"],
      pools.map((pool) => [pool.name, `${pool.lease_count}/${pool.size}`, pool.members.join(", ")]),
    ),
    table(
      ["MEMBER", "LEASES", "EGRESS", "STATE"],
      members.map((member) => [member.name, `${member.lease_count}/${member.capacity}`, member.egress, member.state]),
    ),
    table(
      ["ACCOUNT", "LEASES", "STATE"],
      accounts.map(({ name, lease_count, cap, closed_until }) => [
        name,
        `${lease_count}/${cap}`,
        closed_until ? `closed until ${closed_until}` : "open",
      ]),
    ),
    table(
      ["LEASE", "AGENT", "POOL", "ACTIVITY", "LAST ACTIVE", "HOLDER", "LABEL"],
      leases.map(({ lease = "-", agent, pool, activity, last_activity, holder = "-", label = "-" }) => {
        return [lease, agent, pool, activity, last_activity, holder, label];
      }),
    ),
    table(
      ["PLACE", "WAITING FOR", "SINCE", "HOLDER", "LABEL"],
      queue.map(({ place, pool, team, since, holder = "-", label = "-" }) => {
        return [String(place), pool ?? `team ${team}`, since, holder, label];
      }),
    ),
  ];
  return tables.filter(Boolean).join("\n\n") || "No pool yet. `specflo serve pool init` writes a sample.";
}
