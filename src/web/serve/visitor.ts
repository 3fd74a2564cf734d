import * as t from "typanion";
import { decodeLine } from "../../core/agents/json-lines.ts";
import { messageOf } from "../../core/errors.ts";
import type { Part } from "../model.ts";
import type { PageMessage, ServerMessage } from "../protocol.ts";
import { followAgent, promptAgent } from "./agents.ts";

const isPageMessage: (value: unknown) => value is PageMessage = t.isOneOf([
  t.isObject({ type: t.isLiteral("follow"), name: t.isNullable(t.isString()) }),
  t.isObject({
    type: t.isLiteral("prompt"),
    name: t.isString(),
    message: t.isString(),
    delivery: t.isEnum(["steer", "followUp"] as const),
  }),
]);

/** One open page. */
export class Visitor {
  /** The parts that it holds. */
  readonly seen = new Map<string, Part>();
  private seenAgents = "";
  private following = new AbortController();

  constructor(
    private readonly write: (text: string) => unknown,
    private readonly control: boolean,
  ) {}

  send(message: ServerMessage): void {
    const text = JSON.stringify(message);
    if (message.type === "agents") {
      if (text === this.seenAgents) return;
      this.seenAgents = text;
    }
    this.write(text);
  }

  async receive(text: string): Promise<void> {
    const message = decodeLine(text);
    try {
      if (!isPageMessage(message)) throw new Error("That is not a message that the explorer knows.");
      if (message.type === "follow") return await this.follow(message.name);
      if (!this.control) throw new Error("This explorer only reads. Start it with `specflo show --control` to prompt.");
      this.send({ type: "outcome", ok: true, text: await promptAgent(message) });
    } catch (error) {
      this.send({ type: "outcome", ok: false, text: messageOf(error) });
    }
  }

  leave(): void {
    this.following.abort();
  }

  private async follow(name: string | null): Promise<void> {
    this.leave();
    this.following = new AbortController();
    const { signal } = this.following;
    if (name === null) return;
    await followAgent(name, (message) => this.send(message), signal).catch((error) => {
      if (!signal.aborted) throw error;
    });
  }
}
