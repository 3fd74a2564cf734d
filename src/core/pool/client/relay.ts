import * as t from "typanion";
import { AgentClient } from "../../agents/client.ts";
import { EXIT_UNREACHABLE } from "../../agents/failures.ts";
import type { Frame } from "../../agents/json-lines.ts";
import { SpecfloError } from "../../errors.ts";
import { callDaemon } from "./call.ts";
import type { Remote } from "./remotes.ts";

/** A leased member's verbs by way of its daemon. Each request is a call of its own. */
export function relayedClient(remote: Remote, agent: string, token: string): AgentClient {
  const closed = Promise.withResolvers<void>();
  const hangUp = new AbortController();
  let listener: (frame: Frame) => void = () => {};
  const close = (): void => {
    closed.resolve();
    hangUp.abort();
  };
  const send = async (frame: Frame): Promise<void> => {
    let answered = false;
    const onEvent = (reply: Frame): void => {
      answered ||= reply.type === "response";
      listener(reply);
    };
    try {
      await callDaemon(remote, "agent", t.isUnknown(), {
        body: { agent, token, frame },
        onEvent,
        signal: hangUp.signal,
      });
    } catch (error) {
      if (!(error instanceof SpecfloError)) throw error;
      const exit_code = error.code === "daemon-unreachable" ? EXIT_UNREACHABLE : error.exitCode;
      onEvent({ type: "response", id: frame.id, success: false, error: error.message, code: error.code, exit_code });
    }
    // The daemon holds these two open until the host hangs up.
    if (!answered || frame.type === "subscribe" || frame.type === "stop") close();
  };
  const receive = (next: typeof listener): void => {
    listener = next;
  };
  return new AgentClient(agent, { send, receive, close, closed: closed.promise });
}
