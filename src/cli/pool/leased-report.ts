import type { Leased } from "../../core/pool/client/request.ts";
import { columns } from "../columns.ts";
import type { Report } from "../command.ts";

/** No token is ever part of it. */
export function leasedReport({ id, members }: Leased, team: string | undefined, remote: string): Report {
  const shown = members.map(({ role, handle, pool, lease }) => ({ role, agent: handle, pool, lease }));
  const next = `Next: When the work is over, give it back with \`specflo lease release ${id}\`.`;
  const [one] = shown;
  if (team === undefined && one) {
    return {
      json: { lease: id, agent: one.agent, pool: one.pool, remote },
      text: `Lease: ${id}\nAgent: ${one.agent}\n${next}`,
    };
  }
  const rows = shown.map(({ role, agent, pool, lease }) => [`${role}:`, agent, pool, lease]);
  return {
    json: { team_lease: id, team, remote, members: shown },
    text: `Team lease: ${id}\n${columns(rows, "  ")}\n${next}`,
  };
}
