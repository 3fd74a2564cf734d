import { GRACE_MS, within } from "../deadline.ts";
import { agentError, busy, refused, resetCancelled } from "../failures.ts";
import type { Frame } from "../json-lines.ts";
import type { HostSpec } from "../launch.ts";
import type { PiMessage } from "../messages.ts";
import type { AgentEvent, Delivery, DialogAnswer, Disposition } from "../protocol.ts";
import type { PiDriver } from "../serve/driver.ts";
import type { LiveAgent } from "../serve/live-agent.ts";
import { Dialogs } from "./dialogs.ts";
import { PiProcess, type PiReply } from "./pi-process.ts";

/** Drives `pi --mode rpc`. Only commands built here reach pi: nothing that a client sends is passed through. */
export class RpcDriver implements PiDriver {
  readonly pi: PiProcess;
  private readonly dialogs: Dialogs;
  private model: string | undefined;

  constructor(
    private readonly agent: LiveAgent,
    { launch, paths, autoConfirm, lease }: HostSpec,
    readonly stop: PiDriver["stop"],
  ) {
    // The extension inside this pi must not open a second socket.
    const env = { ...launch.env, SPECFLO_AGENT_SERVE: "0" };
    this.pi = new PiProcess({ ...launch, env }, paths.piStderr, (event) => this.observe(event));
    this.dialogs = new Dialogs(agent, autoConfirm, (frame) => void this.pi.send(frame));
    agent.update({ piPid: this.pi.pid });
    this.pi.exited.then((exitCode) => {
      agent.emit({ type: "process_exit", exit_code: exitCode });
      const advice = lease ? "Release its lease, and request another" : "Stop the agent, then start it again";
      const ending = `has lost its pi, which exited with code ${exitCode}. ${advice}`;
      if (!agent.facts.ending) agent.update({ life: "exited", ending });
    });
  }

  /** True once pi takes commands, false if it ends first. */
  async ready(): Promise<boolean> {
    if (!(await this.readState())) return false;
    // A session that pi resumed has an answer already.
    await this.pi.request({ type: "get_last_assistant_text" }, ({ data }) => {
      if (data?.text) this.agent.runs.final = { role: "assistant", content: data.text };
    });
    return this.agent.facts.life === "starting";
  }

  async prompt(message: string, delivery: Delivery | undefined, accepted: (as: Disposition) => void): Promise<void> {
    if (!delivery) this.dialogs.startCount();
    // pi's own `steer` and `follow_up` commands start nothing when it is idle.
    await this.command({ type: "prompt", message, streamingBehavior: delivery }, ({ success, data }) => {
      if (success) accepted((data?.disposition as Disposition | undefined) ?? "started");
    });
    if (delivery === "steer") this.dialogs.dismissAll();
  }

  async reset(): Promise<void> {
    const { data } = await this.command({ type: "new_session" });
    if (data?.cancelled) throw resetCancelled();
  }

  answer(dialog: string, answer: DialogAnswer): void {
    this.dialogs.answer(dialog, answer);
  }

  /** Ends the run in flight, if pi lets it within the grace period. An abort alone would leave the queue in place. */
  async abort(): Promise<void> {
    void this.pi.request({ type: "clear_queue" });
    const aborted = this.pi.request({ type: "abort" });
    this.dialogs.dismissAll();
    this.agent.emit({ type: "host_abort_sent" });
    await within(GRACE_MS, aborted);
  }

  private observe(event: AgentEvent): void {
    this.agent.observe(event);
    this.dialogs.observe(event);
    // An extension or a reset may have changed the model.
    const model = event.type === "message_start" && (event.message as PiMessage | undefined)?.model;
    if (model && model !== this.model) void this.readState();
  }

  private readState(): Promise<PiReply | null> {
    return this.pi.request({ type: "get_state" }, ({ data }) => {
      const model = data?.model as { id?: string; contextWindow?: number } | undefined;
      this.model = model?.id;
      this.agent.meter.contextWindow = model?.contextWindow || null;
    });
  }

  private async command(command: Frame, inStep?: (reply: PiReply) => void): Promise<PiReply> {
    const { name } = this.agent;
    const reply = await this.pi.request(command, inStep);
    if (!reply) throw agentError("agent-ended", `the pi of agent '${name}' exited before it answered.`);
    if (reply.success) return reply;
    // pi's refusals carry no code, so its state tells a busy pi from one that cannot work at all.
    const state = (await this.readState())?.data;
    throw state?.isStreaming || state?.isCompacting ? busy(name) : refused(reply.error ?? "it gave no reason");
  }
}
