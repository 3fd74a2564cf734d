import type { AgentClient } from "../../agents/client.ts";
import { LATE, within } from "../../agents/deadline.ts";
import type { Launch } from "../../agents/launch.ts";
import { boundHash, hashToken, markBound, markEnded } from "../../agents/lease-files.ts";
import { connectAgent, tryConnect } from "../../agents/local.ts";
import { type AgentPaths, agentPaths } from "../../agents/paths.ts";
import type { AgentEvent, LeaseKeys } from "../../agents/protocol.ts";
import { onDisk } from "../../agents/serve/live-agent.ts";
import { autoConfirmPatterns, startTimeoutMs } from "../../agents/settings.ts";
import { startAgent } from "../../agents/start.ts";
import type { Lease } from "./lease.ts";
import { newSecret } from "./random.ts";
import type { Store } from "./store.ts";

/** An abort, the end of stdin, SIGTERM and SIGKILL each get their grace period within this. */
const STOP_MS = 20_000;

const pathsOf = (lease: Lease): AgentPaths => agentPaths(lease.agent, lease.stateFolder);

/** The pool's dealings with the hosts of its members. */
export class Hosts {
  /** Stored as it is, since hosts that outlive this daemon obey nothing else. */
  private readonly poolToken: string;

  constructor(store: Store) {
    const secrets = store.table<string>("secrets");
    this.poolToken = secrets.get("pool") ?? newSecret();
    secrets.set("pool", this.poolToken);
  }

  async start(lease: Lease, launch: Launch): Promise<void> {
    const options = { launch, place: null, autoConfirm: autoConfirmPatterns(), startTimeoutMs: startTimeoutMs() };
    await startAgent({ ...options, paths: pathsOf(lease), lease: this.keysOf(lease) });
  }

  async borrow(lease: Lease): Promise<void> {
    const client = await connectAgent(pathsOf(lease));
    await client.request("lease_bind", this.keysOf(lease), STOP_MS).finally(() => client.close());
  }

  /** Null if the host has gone. An agent that has the name but not this lease is none of the pool's business. */
  async connect(lease: Lease): Promise<AgentClient | null> {
    return this.isBound(lease) ? tryConnect(pathsOf(lease), { pool_token: this.poolToken }) : null;
  }

  /** Hands on the host's events, and first its present state. `gone` resolves when it hangs up. */
  async watch(lease: Lease, listener: (event: AgentEvent) => void): Promise<{ gone: Promise<void> }> {
    const client = await this.connect(lease);
    if (!client) return { gone: Promise.resolve() };
    try {
      await client.subscribe(listener);
      const { state, last_activity } = await client.status();
      listener({ type: "host_state", state, ts: last_activity });
    } catch {
      // A host that is slow to answer still has the subscription to come to.
    }
    return { gone: client.closed };
  }

  /** Tells the holder why, then stops the member or hands a console back. False if it is still there. */
  async dismiss(lease: Lease, cause: string): Promise<boolean> {
    const paths = pathsOf(lease);
    if (this.isBound(lease)) onDisk(() => markEnded(paths, lease.tokenHash, cause));
    const client = await this.connect(lease);
    if (!client) {
      if (!lease.started && this.isBound(lease)) onDisk(() => markBound(paths, null));
      return true;
    }
    const done = lease.started ? client.stop() : client.request("lease_clear", {});
    const outcome = await within<unknown>(STOP_MS, done).catch(() => LATE);
    client.close();
    const still = outcome === LATE ? await this.connect(lease) : null;
    still?.close();
    return still === null;
  }

  private isBound(lease: Lease): boolean {
    return boundHash(pathsOf(lease)) === lease.tokenHash;
  }

  private keysOf({ tokenHash }: Lease): LeaseKeys {
    return { token_hash: tokenHash, pool_hash: hashToken(this.poolToken) };
  }
}
