import type { Connection } from "./connection.ts";
import { LATE, within } from "./deadline.ts";
import { agentError, unreachable } from "./failures.ts";
import type { Frame } from "./json-lines.ts";
import type { AgentEvent, PromptRequest, ReplyOf, RequestOf, Response, Verb } from "./protocol.ts";
import type { AgentRecord } from "./record.ts";

/** How long a host may take over a question that it answers from memory. */
const PROBE_MS = 2000;
/** For a request that moves much text, or that pi has a part in. */
const WORK_MS = 60_000;

/** The verbs of one agent, over any connection. A refusal is thrown with the code and exit code that the host gave. */
export class AgentClient {
  private readonly pending = new Map<unknown, (response: Response | null) => void>();
  private onEvent: (event: AgentEvent) => void = () => {};
  /** Asked when the host hangs up on a request, for a better reason than that. */
  whyGone: () => Error | null = () => null;
  private serial = 0;
  private open = true;

  /** `credentials` are added to every request, for a host that checks them. */
  constructor(
    readonly name: string,
    private readonly connection: Connection,
    private readonly credentials: Frame = {},
  ) {
    connection.receive((frame) => {
      if (frame.type === "response") this.pending.get(frame.id)?.(frame as Response);
      else this.onEvent(frame as AgentEvent);
    });
    connection.closed.then(() => {
      this.open = false;
      for (const settle of this.pending.values()) settle(null);
    });
  }

  get closed(): Promise<void> {
    return this.connection.closed;
  }

  async status(limitMs: number = PROBE_MS): Promise<AgentRecord> {
    return (await this.request("status", {}, limitMs)).status;
  }

  prompt(request: PromptRequest): Promise<ReplyOf<"prompt">> {
    return this.request("prompt", request, withMargin(request.timeout_ms));
  }

  async wait(timeoutMs?: number): Promise<void> {
    await this.request("wait", { timeout_ms: timeoutMs }, withMargin(timeoutMs));
  }

  last(): Promise<ReplyOf<"last">> {
    return this.request("last", {}, WORK_MS);
  }

  log(from?: number): Promise<ReplyOf<"log">> {
    return this.request("log", { from }, WORK_MS);
  }

  async reset(): Promise<void> {
    await this.request("reset", {}, WORK_MS);
  }

  /** Returns once the agent has hung up, which a managed one does by exiting. */
  async stop(): Promise<ReplyOf<"stop">> {
    const reply = await this.request("stop", {});
    await this.closed;
    return reply;
  }

  subscribe(listener: (event: AgentEvent) => void): Promise<ReplyOf<"subscribe">> {
    this.onEvent = listener;
    return this.request("subscribe", {}, PROBE_MS);
  }

  async request<Name extends Verb>(type: Name, fields: RequestOf<Name>, limitMs?: number): Promise<ReplyOf<Name>> {
    const id = ++this.serial;
    const reply = new Promise<Response | null>((settle) => this.pending.set(id, settle));
    if (this.open) this.connection.send({ ...this.credentials, ...fields, type, id });
    const response = this.open ? await within(limitMs, reply) : null;
    this.pending.delete(id);
    if (response === LATE) throw unreachable(this.name, "does not answer");
    if (response === null) throw this.whyGone() ?? unreachable(this.name, "went away before it answered");
    if (!response.success) throw agentError(response.code, response.error, response.exit_code);
    return response.data as ReplyOf<Name>;
  }

  close(): void {
    this.connection.close();
  }
}

/** The host keeps a request's time limit. The client's own only catches a host that hangs. */
function withMargin(timeoutMs?: number): number | undefined {
  return timeoutMs === undefined ? undefined : timeoutMs + PROBE_MS;
}
