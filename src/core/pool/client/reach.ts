import type { AgentClient } from "../../agents/client.ts";
import { deadMember } from "../../agents/failures.ts";
import { boundHash, endingOf, hashToken, leasedToAnother, leaseEnded } from "../../agents/lease-files.ts";
import { tryConnect } from "../../agents/local.ts";
import { type AgentPaths, agentPaths } from "../../agents/paths.ts";
import { SpecfloError } from "../../errors.ts";
import { allHeld, type Held, readHeld } from "./held.ts";
import { isOwnAgent, rootsAbove, splitHandle } from "./own-agent.ts";
import { chooseRemote, type Remote, remoteNames } from "./remotes.ts";

/**
 * The client for an agent verb, if the agent is or was leased; null if it is nobody's lease. A member on this machine is
 * reached on its socket, which works while the daemon is down, and any other through the daemon that issued the token.
 */
export async function reachLeased(handle: string, cwd: string, given?: string): Promise<AgentClient | null> {
  const { name, remoteName } = splitHandle(handle);
  const paths = agentPaths(name);
  const roots = rootsAbove(cwd);
  const root = roots.find((one) => readHeld(one, handle)) ?? roots[0];
  const held = root === undefined ? null : readHeld(root, handle);
  const token = given ?? held?.token ?? "";
  const bound = boundHash(paths);
  const relay = async (remote: Remote): Promise<AgentClient> => {
    // A token that was given for one member must not go to another member's daemon.
    const notes = given === undefined ? [] : roots.flatMap(allHeld);
    if (notes.some((note) => note.token === given && note.url !== remote.url)) throw leasedToAnother(name);
    return (await import("./relay.ts")).relayedClient(remote, name, token);
  };

  if (token) {
    const ending = endingOf(paths, hashToken(token));
    if (ending) throw ending;
    if (bound === hashToken(token)) return connectHere(paths, token);
    if (root && held?.token) return relay(issuerOf(root, held));
  }
  if (root && remoteName) {
    if (held?.cause && !token) throw leaseEnded(held.cause);
    return relay(chooseRemote(root, remoteName));
  }
  if (isOwnAgent(handle, cwd)) return null;
  const here = await tryConnect(paths);
  here?.close();
  if (here && bound === null) return null;
  if (held?.cause && !token) throw leaseEnded(held.cause);
  if (bound !== null) throw (!here && endingOf(paths, bound)) || leasedToAnother(name);
  // Not known on this machine: it may be a member of the checkout's one daemon.
  return root && remoteNames(root).length === 1 ? relay(chooseRemote(root)) : null;
}

/** The remote that a lease's token may be sent to: the one of that name, if it is still at that address. */
export function issuerOf(root: string, held: Held): Remote {
  const remote = chooseRemote(root, held.remote);
  if (remote.url === held.url) return remote;
  const advice = "Point it back with `specflo remote add`, or let the lease expire.";
  throw new SpecfloError(
    "no-remote",
    `${held.lease} was issued by ${held.url}, which ${held.remote} no longer names. ${advice}`,
  );
}

async function connectHere(paths: AgentPaths, token: string): Promise<AgentClient> {
  const client = await tryConnect(paths, { lease_token: token });
  const ending = (): SpecfloError | null => endingOf(paths, hashToken(token));
  if (!client) throw ending() ?? deadMember(paths.name);
  client.whyGone = ending;
  return client;
}
