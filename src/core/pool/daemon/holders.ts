import { connectSocket } from "../../agents/connection.ts";
import { deadMember, unknownAgent } from "../../agents/failures.ts";
import type { Frame } from "../../agents/json-lines.ts";
import { boundHash, endingOf, hashToken, leasedToAnother } from "../../agents/lease-files.ts";
import { agentPaths } from "../../agents/paths.ts";
import { SpecfloError } from "../../errors.ts";
import type { HeldView, Released } from "../wire.ts";
import { RELEASED } from "./lease.ts";
import type { Leases } from "./leases.ts";
import type { Line } from "./ticket.ts";

// What the holder of a lease may do. To show its token is to own it.

export function heldBy(leases: Leases, tokens: readonly string[]): HeldView {
  const hashes = new Set(tokens.map(hashToken));
  const held = [...leases.live.values()].filter(({ tokenHash, ending }) => hashes.has(tokenHash) && !ending);
  return held.map(({ id, group, agent, pool, acquired, phase, lastActivity, idleLimitMs }) => ({
    ...{ lease: id, agent, pool, state: "active", acquired: new Date(acquired).toISOString() },
    last_activity: new Date(phase === "working" ? Date.now() : lastActivity).toISOString(),
    ...{ idle_limit: idleLimitMs / 1000, team_lease: group === id ? null : group },
  }));
}

export async function release(
  leases: Leases,
  id: string,
  tokens: readonly string[],
  caller: string,
): Promise<Released> {
  const hashes = new Set(tokens.map(hashToken));
  const group = leases.live.get(id)?.group ?? id;
  const past = leases.past.get(id);
  const owns = past
    ? past.holder === caller || past.tokenHashes.some((hash) => hashes.has(hash))
    : leases.of(group).some(({ tokenHash }) => hashes.has(tokenHash));
  // An id that is another's reads like one that never was.
  if (!owns) throw new SpecfloError("not-found", "This checkout holds no such lease. See `specflo lease list`.");
  if (!past && group !== id) {
    throw new SpecfloError("team-member", `${id} is part of a team. Run \`specflo lease release ${group}\`.`);
  }
  return { ...(past?.ending ?? RELEASED), stopped: await leases.end(group, RELEASED, caller) };
}

/** Carries one request to a leased member, and its response and any events back. No other agent can be reached. */
export async function relay(
  leases: Leases,
  { agent, token, frame }: { agent: string; token: string; frame: Frame },
  { gone, emit }: Line,
): Promise<null> {
  const hash = hashToken(token);
  const lease = [...leases.live.values()].find((one) => one.agent === agent);
  const paths = agentPaths(agent, lease?.stateFolder);
  const ending = endingOf(paths, hash);
  if (ending) throw ending;
  if (lease?.tokenHash !== hash) throw lease ? leasedToAnother(agent) : unknownAgent(agent);
  const connection = boundHash(paths) === hash ? await connectSocket(paths.socket) : null;
  if (!connection) throw endingOf(paths, hash) ?? deadMember(agent);
  let answered = false;
  const lasting = frame.type === "subscribe" || frame.type === "stop";
  connection.receive((reply) => {
    answered ||= reply.type === "response";
    emit(withoutPaths(reply));
    if (reply.type === "response" && !(lasting && reply.success)) connection.close();
  });
  gone.addEventListener("abort", () => connection.close());
  connection.send({ ...frame, pool_token: undefined, lease_token: token });
  await connection.closed;
  if (!answered) throw endingOf(paths, hash) ?? deadMember(agent);
  return null;
}

function withoutPaths(reply: Frame): Frame {
  const status = reply.command === "status" && (reply.data as { status?: object } | undefined)?.status;
  return status ? { ...reply, data: { status: { ...status, socket: "" } } } : reply;
}
