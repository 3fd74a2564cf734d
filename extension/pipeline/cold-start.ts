import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { ask } from "./cli.ts";
import { hidden, unlessStale } from "./session.ts";
import { mayHaveRoot } from "./status-cache.ts";

const COLD_REASONS = ["startup", "resume", "new"];

/** Adds the reseed to the first prompt of a session. */
export function seedColdStarts(pi: ExtensionAPI): void {
  let cold = false;
  pi.on("session_start", ({ reason }) => {
    cold = COLD_REASONS.includes(reason);
  });
  pi.on(
    "before_agent_start",
    unlessStale(async (event, ctx) => {
      // A session that /specflo-continue opened starts with a custom message, which says to carry on without asking.
      if (!cold || event.messageType === "custom" || !mayHaveRoot(ctx.cwd)) return undefined;
      const payload = await ask(pi, "hook", "reseed");
      return payload?.trim() ? { message: hidden(payload) } : undefined;
    }),
  );
  pi.on("agent_start", () => {
    cold = false;
  });
}
