import { describeSize } from "../../documents/limits.ts";
import { agentError, busy } from "../failures.ts";
import type { Frame } from "../json-lines.ts";
import { type PiMessage, textOf } from "../messages.ts";
import { type Answer, type Disposition, MAX_PROMPT_BYTES, type PromptRequest, type ReplyOf } from "../protocol.ts";
import type { PiDriver } from "./driver.ts";
import type { LiveAgent } from "./live-agent.ts";
import { parseRequest } from "./requests.ts";
import type { Run } from "./runs.ts";
import type { Peer } from "./server.ts";

/** Answers the protocol's requests for one agent, on either transport. */
export class AgentVerbs {
  private resetting = false;

  constructor(
    private readonly agent: LiveAgent,
    private readonly driver: PiDriver,
  ) {}

  async handle(frame: Frame, peer: Peer): Promise<unknown> {
    const request = parseRequest(frame);
    switch (request.type) {
      case "status":
        return { status: this.agent.record };
      case "prompt":
        return this.limited(request.timeout_ms, peer, (signal) => this.prompt(request, signal));
      case "wait":
        return this.limited(request.timeout_ms, peer, (signal) => this.wait(signal));
      case "last":
        return this.answerOf(this.agent.runs.final);
      case "reset":
        return this.reset();
      case "stop":
        return this.driver.stop();
      case "answer": {
        const { confirmed, value, cancelled } = request;
        return this.driver.answer(request.dialog, { confirmed, value, cancelled });
      }
      case "subscribe":
        return this.subscribe(peer);
      default:
        throw agentError("bad-request", `${request.type} is for an rpc agent under a lease.`);
    }
  }

  private async prompt(request: PromptRequest, signal: AbortSignal): Promise<ReplyOf<"prompt">> {
    const { agent } = this;
    const { message, delivery, wait = true } = request;
    if (message.trim() === "") throw agentError("usage", "the prompt is empty.");
    if (Buffer.byteLength(message) > MAX_PROMPT_BYTES) {
      throw agentError("limit", `the prompt is over the limit of ${describeSize(MAX_PROMPT_BYTES)}.`);
    }
    this.checkFree(delivery !== undefined);
    const joined: { run: Run | null; disposition: Disposition; done: boolean } = {
      run: null,
      disposition: "handled",
      done: false,
    };
    agent.update({ submitting: agent.facts.submitting + 1 });
    agent.emit({ type: "host_forward", command: "prompt", delivery });
    const submitted = this.driver.prompt(message, delivery, (disposition) => {
      joined.disposition = disposition;
      joined.run = disposition === "handled" ? agent.runs.current : agent.runs.open();
      agent.runs.unreported = joined.run;
    });
    const finish = (): void => {
      joined.done = true;
      agent.update({ submitting: agent.facts.submitting - 1 });
    };
    submitted.then(finish, finish);
    await agent.until(() => joined.done, signal);
    await submitted;
    const answer = wait && joined.run ? await this.outcome(joined.run, signal) : this.answerOf(null);
    return { disposition: joined.disposition, settled: wait, ...answer };
  }

  private async wait(signal: AbortSignal): Promise<void> {
    const { agent } = this;
    const known = (): boolean => agent.runs.current !== null || agent.state === "idle" || agent.facts.ending !== null;
    await agent.until(known, signal);
    const run = agent.runs.current ?? agent.runs.unreported;
    if (run) await this.outcome(run, signal);
    else this.checkRunning();
  }

  private async outcome(run: Run, signal: AbortSignal): Promise<Answer> {
    const { agent } = this;
    await agent.until(() => run.state !== "open" || agent.facts.ending !== null, signal);
    if (agent.runs.unreported === run) agent.runs.unreported = null;
    if (run.state === "settled") return this.answerOf(run.message);
    this.checkRunning();
    throw agentError("run-aborted", `the run was aborted. See \`specflo agent log ${agent.name} --readable\`.`);
  }

  private answerOf(message: PiMessage | null): Answer {
    if (message?.stopReason === "error") {
      throw agentError("provider-failed", `the model's provider failed: ${message.errorMessage}`);
    }
    return { text: message ? textOf(message) : "", stop_reason: message?.stopReason ?? null };
  }

  private async reset(): Promise<void> {
    const { agent } = this;
    this.checkFree(false);
    this.resetting = true;
    agent.emit({ type: "host_forward", command: "reset" });
    await this.driver.reset().finally(() => {
      this.resetting = false;
    });
    agent.runs.final = null;
    agent.runs.unreported = null;
    agent.meter.contextTokens = null;
  }

  private subscribe(peer: Peer): ReplyOf<"subscribe"> {
    this.agent.listeners.add(peer.forward);
    peer.gone.addEventListener("abort", () => this.agent.listeners.delete(peer.forward));
    return { log_offset: this.agent.log.size };
  }

  private checkRunning(): void {
    const { ending } = this.agent.facts;
    if (ending) throw agentError("agent-ended", `agent '${this.agent.name}' ${ending}.`);
  }

  private checkFree(mayJoin: boolean): void {
    this.checkRunning();
    const { state, name } = this.agent;
    if (this.resetting || state === "starting" || (state !== "idle" && !mayJoin)) throw busy(name);
  }

  /** Gives `work` a signal that aborts at the time limit or when the client leaves. The run itself goes on. */
  private async limited<Reply>(
    timeoutMs: number | undefined,
    peer: Peer,
    work: (signal: AbortSignal) => Promise<Reply>,
  ): Promise<Reply> {
    const { name } = this.agent;
    const limit = new AbortController();
    const expire = (): void => {
      const advice = `Run \`specflo agent wait ${name}\`, or stop it.`;
      limit.abort(agentError("agent-timeout", `timed out; agent '${name}' is still ${this.agent.state}. ${advice}`));
    };
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    return work(AbortSignal.any([limit.signal, peer.gone])).finally(() => clearTimeout(timer));
  }
}
