import type { AgentClient } from "../agents/client.ts";
import type { Target } from "../projects/catalog.ts";
import { leaseFolder } from "./client/held.ts";
import { relayedClient } from "./client/relay.ts";
import { giveBack } from "./client/release.ts";
import { chooseRemote } from "./client/remotes.ts";
import { DEFAULT_WAIT_SECONDS, requestLease } from "./client/request.ts";
import type { Egress } from "./egress.ts";
import type { Waiting } from "./wire.ts";

export interface MemberWanted {
  /** The checkout that has the remote, and the project whose egress pin applies. */
  readonly target: Target;
  readonly pool: string;
  /** Absolute. */
  readonly cwd: string;
  readonly remote?: string;
  readonly label?: string;
  readonly egress?: Egress;
  readonly waitSeconds?: number;
  /** Cancels the wait for a member. Later on, it ends the lease and so whatever the member was doing. */
  readonly signal?: AbortSignal;
  readonly onWaiting?: (news: Waiting) => void;
}

export interface LeasedMember {
  readonly lease: string;
  /** As the agent verbs call it. */
  readonly agent: string;
  /** `status()` has what the member has spent. */
  readonly client: AgentClient;
}

/** Leases a member that sees this checkout's files, hands it to `work`, and gives it back however that ends. */
export async function withLeasedMember<Result>(
  { target, pool, cwd, label, egress, waitSeconds = DEFAULT_WAIT_SECONDS, signal, onWaiting, ...wanted }: MemberWanted,
  work: (member: LeasedMember) => Promise<Result>,
): Promise<Result> {
  const { root } = target.workspace;
  const remote = chooseRemote(root, wanted.remote);
  // The same path may exist on another machine, but not with this file in it.
  const witnessName = `${crypto.randomUUID()}.witness`;
  const witness = leaseFolder(root).write(witnessName, "");
  const asking = { pool, cwd, caller_cwd: cwd, witness, label, egress, wait: waitSeconds };
  const { id, members } = await requestLease(target, remote, asking, { signal, onWaiting }).finally(() =>
    leaseFolder(root).remove(witnessName),
  );
  const { agent, handle, token } = members[0] as (typeof members)[number];
  const client = relayedClient(remote, agent, token);
  // If the daemon cannot be told, the lease expires by itself, and the outcome of the work matters more.
  const release = (): Promise<unknown> => giveBack(root, remote, id, [token]).catch(() => {});
  signal?.addEventListener("abort", release);
  try {
    signal?.throwIfAborted();
    return await work({ lease: id, agent: handle, client });
  } finally {
    signal?.removeEventListener("abort", release);
    client.close();
    await release();
  }
}
