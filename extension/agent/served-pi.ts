import { GRACE_MS } from "../../src/core/agents/deadline.ts";
import { showInPane } from "../../src/core/agents/panes/show.ts";
import type { AgentEvent } from "../../src/core/agents/protocol.ts";
import type { LiveAgent } from "../../src/core/agents/serve/live-agent.ts";
import { isAnswer } from "../../src/core/agents/serve/runs.ts";
import type { AgentServer } from "../../src/core/agents/serve/server.ts";
import { AgentVerbs } from "../../src/core/agents/serve/verbs.ts";
import { type Session, TuiDriver } from "./tui-driver.ts";

const BLOCKED_GRACE_MS = 500;

/** An interactive pi as an agent, from its first session until it quits or is detached. */
export class ServedPi {
  private readonly driver: TuiDriver;
  private readonly releasePane: () => Promise<unknown>;
  private closing: Promise<void> | undefined;

  constructor(
    private readonly agent: LiveAgent,
    private readonly server: AgentServer,
  ) {
    server.unref();
    this.driver = new TuiDriver(agent, () => this.stop());
    this.releasePane = showInPane(agent);
    // A pi that loses its terminal can exit without ending its session.
    process.on("exit", () => void this.close("has quit"));
  }

  enter(session: Session): void {
    if (this.closing) return;
    const { agent } = this;
    const messages = session.ctx.sessionManager
      .getBranch()
      .flatMap((entry) => (entry.type === "message" ? entry.message : []));
    agent.runs.final = messages.findLast(isAnswer) ?? null;
    agent.meter.contextTokens = session.ctx.getContextUsage()?.tokens ?? null;
    agent.meter.contextWindow = session.ctx.model?.contextWindow || null;
    this.driver.attach(session);
    if (agent.facts.life !== "starting") return;
    agent.emit({ type: "control_start" });
    agent.update({ life: "running", piPid: process.pid });
    const verbs = new AgentVerbs(agent, this.driver);
    this.server.serve((frame, peer) => verbs.handle(frame, peer));
  }

  observe(event: AgentEvent): void {
    const { agent, driver } = this;
    if (this.closing || !driver.session) return;
    const { type } = event;
    if (type === "agent_start") agent.meter.contextWindow = driver.session.ctx.model?.contextWindow || null;
    agent.observe(slimmed(event), type !== "message_update");
    if (type === "agent_start") driver.runStarted();
    if (type !== "ui_prompt_start" && type !== "ui_prompt_end") return;
    const blocked = type === "ui_prompt_start";
    agent.update({ blocked });
    // herdr's own pi extension, where it is installed, outranks every other report and listens for this.
    driver.session.pi.events.emit("herdr:blocked", { active: blocked, label: event.title });
  }

  /** The session's `pi` and `ctx` throw from here on. */
  async leave(quitting: boolean): Promise<void> {
    this.driver.session = null;
    if (quitting) return this.close("has quit");
    // The session's remaining events will not arrive.
    this.agent.runs.observe({ type: "agent_settled", aborted: true });
    this.agent.update({ blocked: false });
  }

  private async stop(): Promise<{ detached: boolean }> {
    const detached = this.agent.identity.ownership === "adopted";
    if (detached) await this.close("was detached");
    else {
      this.agent.update({ ending: "was stopped" });
      await this.driver.abort();
    }
    // After the response has been written.
    setTimeout(() => (detached ? this.server.hangUp() : this.quit()));
    return { detached };
  }

  /** On SIGTERM pi ends its tools at once, and then its session, but never while a dialog holds the run. */
  private quit(): void {
    process.kill(process.pid, "SIGTERM");
    const force = (): Promise<void> => this.close("was stopped").finally(() => process.exit(143));
    setTimeout(force, this.agent.facts.blocked ? BLOCKED_GRACE_MS : GRACE_MS);
  }

  private close(ending: string): Promise<void> {
    this.closing ??= (async () => {
      this.agent.emit({ type: "control_stop" });
      this.agent.update({ ending: this.agent.facts.ending ?? ending });
      // The files go first: a pi that has lost its terminal may not live to see the pane released.
      const released = this.releasePane();
      this.agent.close("remove");
      this.server.close();
      await released;
    })();
    return this.closing;
  }
}

/** Without the copies of whole messages that pi attaches: they would make a stream's cost grow with its square. */
function slimmed(event: AgentEvent): AgentEvent {
  const { type } = event;
  if (type === "agent_end") return { type };
  if (type !== "message_update") return event;
  return { type, assistantMessageEvent: { ...(event.assistantMessageEvent as object), partial: undefined } };
}
