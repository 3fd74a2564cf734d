import { hashToken } from "../../agents/lease-files.ts";
import { stateFolder } from "../../agents/paths.ts";
import { messageOf, SpecfloError } from "../../errors.ts";
import type { Member } from "../config/model.ts";
import { memberLaunch } from "../member/launch.ts";
import { REASON_PREFIX } from "../member/rules.ts";
import { UNSHARED } from "../member/script.ts";
import type { Placed } from "../rules/placement.ts";
import type { Grant } from "../wire.ts";
import { audit, DAEMON } from "./audit.ts";
import { type Lease, RELEASED } from "./lease.ts";
import type { LivePool } from "./live-pool.ts";
import { newId, newSecret } from "./random.ts";
import { idleLimitOf, type Ticket } from "./ticket.ts";

/** What a requester is told of a failed start. The whole error may hold paths, so it goes to the daemon's log. */
const REASONS: Readonly<Record<string, string>> = {
  "agent-exists": "an agent that is not the pool's has its name",
  "agent-busy": "its developer has just begun a turn",
  "agent-timeout": "its pi did not answer in time",
};

/** Takes the slots at once, then brings up the members. Any failure, or a requester who has left, gives all back. */
export async function grant(pool: LivePool, ticket: Ticket, placed: readonly Placed[]): Promise<Grant> {
  const { asked, holder } = ticket;
  const team = asked.team === undefined ? null : newId("team-lease");
  const names = new Set([...pool.leases.live.values()].map(({ agent }) => agent));
  const parts = placed.map(({ seat, member, slot }) => {
    const [id, token, now] = [newId("lease"), newSecret(), Date.now()];
    const agent = (!member.start && pool.consoles.agents.get(member.name)) || freeName(member, names, pool);
    names.add(agent);
    const lease: Lease = {
      ...{ ...slot, id, group: team ?? id, role: seat.role, agent, stateFolder: stateFolder() },
      ...{ started: member.start !== null, tokenHash: hashToken(token), holder, label: asked.label },
      ...{ idleLimitMs: idleLimitOf(ticket.seats, asked), preemptAfterMs: seat.pool.preemptAfterMs },
      ...{ acquired: now, lastActivity: now, phase: "starting", ending: null },
    };
    const bringUp = async (): Promise<void> => {
      const { start } = member;
      if (!start) return pool.hosts.borrow(lease);
      const where = { cwd: asked.cwd ?? start.cwd ?? asked.caller_cwd, witness: asked.witness ?? null };
      const assignment = { ...where, lease: id, member, start, definition: seat.pool.definition };
      return pool.hosts.start(lease, memberLaunch(assignment, pool.store.root));
    };
    const secrets = [...seat.pool.definition.variables, member.account?.keyEnv ?? ""];
    const explained = (error: unknown): never => {
      const reason = explain(pool, member, secrets, error);
      if (reason === UNSHARED) ticket.barred.push(member.name);
      throw new SpecfloError("member-failed", `Member ${member.name} did not start: ${reason}.`);
    };
    return { lease, token, bringUp: () => bringUp().catch(explained) };
  });
  const leases = parts.map(({ lease }) => lease);
  const group = team ?? leases[0]?.id ?? "";
  try {
    await pool.leases.open(new Map(parts.map(({ lease, bringUp }) => [lease, bringUp])));
    ticket.line.recheck();
    ticket.line.gone.throwIfAborted();
    pool.leases.handOver(leases);
  } catch (error) {
    await pool.leases.end(group, RELEASED, DAEMON);
    throw error;
  }
  const agents = leases.map(({ agent }) => agent);
  audit(pool.store.root, holder, "lease-granted", group, { request: ticket.id, label: asked.label, agents });
  const members = parts.map(({ lease: { role, agent, pool, id }, token }) => ({ role, agent, pool, lease: id, token }));
  return { team_lease: team, members };
}

function freeName({ name }: Member, taken: ReadonlySet<string>, { config }: LivePool): string {
  if (!taken.has(name)) return name;
  let serial = 2;
  while (taken.has(`${name}.${serial}`) || config.members.has(`${name}.${serial}`)) serial++;
  return `${name}.${serial}`;
}

function explain(pool: LivePool, { name }: Member, secrets: readonly string[], error: unknown): string {
  const values = secrets.flatMap((variable) => process.env[variable] || []).filter(({ length }) => length > 3);
  const message = values.reduce((text, value) => text.replaceAll(value, "[hidden]"), messageOf(error));
  pool.log(`${name} did not start: ${message}`);
  const code = error instanceof SpecfloError ? error.code : "";
  const said = message.split("\n").find((line) => line.startsWith(REASON_PREFIX));
  const reason = said?.slice(REASON_PREFIX.length) ?? (code === "no-key" ? message : REASONS[code]);
  return reason ?? "the daemon's log says why";
}
