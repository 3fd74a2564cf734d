import { agentError, busy } from "../failures.ts";
import type { Frame } from "../json-lines.ts";
import { endingOf, hashToken, leasedToAnother, markBound } from "../lease-files.ts";
import { finishedMessage } from "../messages.ts";
import type { AgentEvent, LeaseKeys } from "../protocol.ts";
import { readLogPage } from "../read-log.ts";
import type { LiveAgent } from "../serve/live-agent.ts";
import { parseRequest } from "../serve/requests.ts";
import type { Handler, Peer } from "../serve/server.ts";

interface Binding extends LeaseKeys {
  /** A console's process is its developer's, and outlives the lease. */
  readonly borrowed: boolean;
  readonly logStart: number;
}

const hashOf = (token: unknown): string | null => (typeof token === "string" ? hashToken(token) : null);

/** All that the pool has to know of a member. */
const concernsPool = (event: AgentEvent): boolean =>
  event.type === "host_state" || event.type === "lease_renewed" || finishedMessage(event)?.stopReason === "error";

/** Stands before an rpc agent's verbs. While a lease is bound, only its holder and the pool get through. */
export class LeaseGate {
  private binding: Binding | null = null;

  constructor(
    private readonly agent: LiveAgent,
    private readonly verbs: Handler,
    private readonly abortRun: () => Promise<void>,
    keys: LeaseKeys | undefined,
  ) {
    this.bind(keys ? { ...keys, borrowed: false, logStart: agent.log.size } : null);
  }

  async handle(frame: Frame, peer: Peer): Promise<unknown> {
    const { binding, agent } = this;
    if (binding && hashOf(frame.pool_token) === binding.pool_hash) return this.forPool(frame, peer, binding);
    const shown = hashOf(frame.lease_token);
    this.checkNotEnded(shown);
    if (!binding) return frame.type === "lease_bind" ? this.lend(frame, peer) : this.pass(frame, peer, null);
    // Listings ask for the state with no credentials at all.
    if (frame.type === "status" && shown === null) return this.verbs(frame, peer);
    if (shown !== binding.token_hash) throw leasedToAnother(agent.name);
    // Whatever the verb came to, a lease that ended under it is the news.
    return this.forHolder(frame, peer, binding).catch((error) => {
      this.checkNotEnded(shown);
      throw error;
    });
  }

  private async forHolder(frame: Frame, peer: Peer, binding: Binding): Promise<unknown> {
    const { agent } = this;
    const request = parseRequest(frame);
    // Following the log is one verb, however many pages it reads.
    if (request.type !== "log" || request.from === undefined) agent.touch({ type: "lease_renewed" });
    if (request.type === "log") {
      return readLogPage(agent.identity.paths.events, Math.max(binding.logStart, request.from ?? 0));
    }
    if (request.type === "stop" && binding.borrowed) {
      const advice = "Its process is not yours to stop: give it back with `specflo lease release`.";
      throw agentError("console", `agent '${agent.name}' is a developer's console. ${advice}`);
    }
    return this.pass(frame, peer, binding);
  }

  private async forPool(frame: Frame, peer: Peer, binding: Binding): Promise<unknown> {
    if (frame.type !== "lease_clear" || !binding.borrowed) return this.pass(frame, peer, binding, concernsPool);
    if (this.agent.state !== "idle") await this.abortRun();
    if (this.binding === binding) this.bind(null);
  }

  /** Binds first and clears second, so that nobody's prompt lands in between. */
  private async lend(frame: Frame, peer: Peer): Promise<void> {
    const request = parseRequest(frame);
    if (request.type !== "lease_bind" || this.agent.state !== "idle") throw busy(this.agent.name);
    const { token_hash, pool_hash } = request;
    this.bind({ token_hash, pool_hash, borrowed: true, logStart: this.agent.log.size });
    await this.verbs({ type: "reset" }, peer).catch((error) => {
      this.bind(null);
      throw error;
    });
  }

  /** A subscriber hears events only under the binding that let it in. */
  private pass(frame: Frame, peer: Peer, binding: Binding | null, wanted = (_: AgentEvent) => true): Promise<unknown> {
    const forward: Peer["forward"] = (event, line) => {
      if (this.binding === binding && wanted(event)) peer.forward(event, line);
    };
    return this.verbs(frame, { gone: peer.gone, forward });
  }

  private checkNotEnded(tokenHash: string | null): void {
    const ending = tokenHash && endingOf(this.agent.identity.paths, tokenHash);
    if (ending) throw ending;
  }

  private bind(binding: Binding | null): void {
    markBound(this.agent.identity.paths, binding?.token_hash ?? null);
    this.binding = binding;
  }
}
