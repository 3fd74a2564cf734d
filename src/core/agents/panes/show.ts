import { messageOf } from "../../errors.ts";
import type { LiveAgent } from "../serve/live-agent.ts";
import { BACKENDS } from "./backends.ts";

/** Reports each change of state to the agent's pane, in order. Returns the function that withdraws the report. */
export function showInPane(agent: LiveAgent): () => Promise<unknown> {
  const { pane } = agent.identity;
  if (!pane) return async () => {};
  const backend = BACKENDS[pane.backend];
  let queue: Promise<unknown> = Promise.resolve();
  let shown: string | null = null;
  const enqueue = (step: () => Promise<unknown>): Promise<unknown> => {
    queue = queue.then(step).catch((error) => agent.emit({ type: "host_error", error: messageOf(error) }));
    return queue;
  };
  // A slow multiplexer is told only the newest state, so no backlog builds up.
  const report = async (): Promise<void> => {
    const { state, name } = agent;
    if (state === shown) return;
    shown = state;
    await backend.report(pane, name, state);
  };
  const listener = ({ type }: { readonly type: string }): void => {
    if (type === "host_state") enqueue(report);
  };
  agent.listeners.add(listener);
  return () => {
    agent.listeners.delete(listener);
    return enqueue(() => backend.release(pane, agent.name));
  };
}
