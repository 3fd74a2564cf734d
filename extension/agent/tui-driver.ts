import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { GRACE_MS, LATE, within } from "../../src/core/agents/deadline.ts";
import { agentError, busy, refused, resetCancelled } from "../../src/core/agents/failures.ts";
import type { Delivery, Disposition } from "../../src/core/agents/protocol.ts";
import type { PiDriver } from "../../src/core/agents/serve/driver.ts";
import type { LiveAgent } from "../../src/core/agents/serve/live-agent.ts";

export interface Session {
  readonly pi: ExtensionAPI;
  readonly ctx: ExtensionContext;
}

const RESET_COMMAND = "specflo-agent-reset";
/** pi tells an extension nothing of a prompt that it drops, so one that leaves it idle this long counts as dropped. */
const UPTAKE_MS = 10_000;
const RESET_MS = 30_000;

/** Drives the interactive pi that it runs in. */
export class TuiDriver implements PiDriver {
  /** Null between two sessions. */
  session: Session | null = null;
  private readonly starting = new Set<() => void>();
  private onReset: (outcome: Promise<{ cancelled: boolean }>) => void = () => {};

  constructor(
    private readonly agent: LiveAgent,
    readonly stop: PiDriver["stop"],
  ) {}

  attach(session: Session): void {
    this.session = session;
    // Only a command's context can begin a new session.
    session.pi.registerCommand(RESET_COMMAND, {
      description: "Begin a new session, as `specflo agent reset` does",
      handler: async (_, ctx) => {
        const outcome = ctx.newSession();
        this.onReset(outcome);
        await outcome;
      },
    });
  }

  async prompt(message: string, delivery: Delivery | undefined, accepted: (as: Disposition) => void): Promise<void> {
    const word = /^\/([^ ]+)/.exec(message)?.[1];
    const isCommand = this.current.pi.getCommands().some(({ name, source }) => source === "extension" && name === word);
    if (!isCommand) await checkModel(this.current.ctx);
    const { pi, ctx } = this.current;
    const working = !ctx.isIdle();
    if (working && !delivery) throw busy(this.agent.name);
    // Always with a delivery: should a person start a run in this very moment, pi would drop a prompt that has none.
    pi.sendUserMessage(message, { deliverAs: delivery ?? "followUp", expandPromptTemplates: true });
    if (isCommand) accepted("handled");
    else if (working && this.agent.runs.current) accepted("queued");
    else await this.nextRun(() => accepted("started"));
  }

  runStarted(): void {
    for (const notify of this.starting) notify();
    this.starting.clear();
  }

  async reset(): Promise<void> {
    const { pi, ctx } = this.current;
    if (!ctx.isIdle()) throw busy(this.agent.name);
    const done = new Promise<{ cancelled: boolean }>((resolve) => {
      this.onReset = resolve;
    });
    pi.sendUserMessage(`/${RESET_COMMAND}`, { expandPromptTemplates: true });
    const outcome = await within(RESET_MS, done);
    if (outcome === LATE) throw agentError("agent-timeout", "pi has not begun a new session yet. Look at its pane.");
    if (outcome.cancelled) throw resetCancelled();
  }

  answer(): void {
    throw agentError("no-dialog", "an interactive pi's dialogs are answered by keystroke, in its pane.");
  }

  /** A run that an open dialog holds cannot settle, so that one is not waited for. */
  async abort(): Promise<void> {
    const { agent } = this;
    if (!agent.runs.current) return;
    this.session?.ctx.abort();
    const over = (): boolean => !agent.runs.current || agent.facts.blocked;
    await within(GRACE_MS, agent.until(over, new AbortController().signal));
  }

  private get current(): Session {
    if (!this.session) throw busy(this.agent.name);
    return this.session;
  }

  private async nextRun(inStep: () => void): Promise<void> {
    const started = Promise.withResolvers<void>();
    const notify = (): void => started.resolve(inStep());
    this.starting.add(notify);
    while ((await within(UPTAKE_MS, started.promise)) === LATE) {
      if (this.agent.facts.blocked || this.session?.ctx.isIdle() === false) continue;
      this.starting.delete(notify);
      throw refused("it began no run for the prompt. Look at its pane for the reason.");
    }
  }
}

async function checkModel({ model, modelRegistry }: ExtensionContext): Promise<void> {
  if (!model) throw refused("it has no model. Choose one with /model in its pane.");
  if (modelRegistry.hasConfiguredAuth(model) || (await modelRegistry.getProviderAuth(model.provider))) return;
  throw refused(`it has no API key for ${model.provider}. Run /login in its pane.`);
}
