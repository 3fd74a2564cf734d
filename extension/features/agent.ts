import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../../src/core/errors.ts";
import { servedPi } from "../agent/claim.ts";
import type { ServedPi } from "../agent/served-pi.ts";

const WATCHED = [
  ...["agent_start", "agent_end", "agent_settled", "session_compact", "ui_prompt_start", "ui_prompt_end"],
  ...["message_start", "message_update", "message_end", "tool_execution_start", "tool_execution_end"],
];

/** Serves the agent protocol from an interactive pi. pi calls this afresh for each session. */
export default function agent(pi: ExtensionAPI): void {
  let served: ServedPi | null = null;
  pi.on("session_start", async (_, ctx) => {
    if (ctx.mode !== "tui") return;
    try {
      served = await servedPi(pi, ctx);
      served?.enter({ pi, ctx });
    } catch (error) {
      ctx.ui.notify(`specflo agent cannot reach this pi: ${messageOf(error)}`, "warning");
    }
  });
  for (const type of WATCHED) pi.on(type as "agent_start", (event) => served?.observe({ ...event }));
  pi.on("session_shutdown", ({ reason }) => served?.leave(reason === "quit"));
}
