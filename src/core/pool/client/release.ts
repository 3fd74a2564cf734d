import { transact } from "../../workspace/writer.ts";
import { isReleased, type Released } from "../wire.ts";
import { callDaemon } from "./call.ts";
import { allHeld, type Held, retireHeld } from "./held.ts";
import { issuerOf } from "./reach.ts";
import { chooseRemote, type Remote } from "./remotes.ts";

const isPartOf = (id: string, { lease, team_lease }: Held): boolean => lease === id || team_lease === id;

/** The lease that this checkout holds on the agent of this name. Any other text is taken for an id. */
export function leaseNamed(root: string, typed: string): string {
  return allHeld(root).find(({ handle }) => handle === typed)?.lease ?? typed;
}

/** Releases a lease or a team at the remote that issued it. */
export function releaseLease(root: string, id: string, remoteName?: string): Promise<Released> {
  const held = allHeld(root).filter((one) => isPartOf(id, one) && (remoteName ?? one.remote) === one.remote);
  const remote = held[0] ? issuerOf(root, held[0]) : chooseRemote(root, remoteName);
  const tokens = held.flatMap(({ token }) => token ?? []);
  return giveBack(root, remote, id, tokens);
}

export async function giveBack(root: string, remote: Remote, id: string, tokens: readonly string[]): Promise<Released> {
  const released = await callDaemon(remote, `leases/${encodeURIComponent(id)}/release`, isReleased, {
    body: { tokens },
  });
  // Read afresh under the lock: the member may have been leased to this checkout again by now.
  transact(root, () => {
    for (const held of allHeld(root)) if (held.token && isPartOf(id, held)) retireHeld(root, held, released.cause);
    return { edits: [], result: null };
  });
  return released;
}
