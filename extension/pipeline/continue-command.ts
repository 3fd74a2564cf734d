import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { ask, askJson, type Pass, whyNoAnswer } from "./cli.ts";
import { hidden, unlessStale } from "./session.ts";

export const COMMAND = "specflo-continue";
const NOTHING_TO_DO = "specflo has no project to continue here. See `specflo status`.";

export function registerContinue(pi: ExtensionAPI): void {
  let running = false;
  pi.registerCommand(COMMAND, {
    description: "Clear the context and carry on with the specflo project; add `auto` for an unattended run",
    getArgumentCompletions: (typed) => ("auto".startsWith(typed) ? [{ value: "auto", label: "auto" }] : null),
    handler: unlessStale(async (args, ctx) => {
      const mode = args.trim().toLowerCase();
      if (mode !== "" && mode !== "auto") return ctx.ui.notify(`Use /${COMMAND} or /${COMMAND} auto.`, "warning");
      // A second call while the first waits would spend a pass on a session that is about to go.
      if (running) return;
      running = true;
      try {
        await ctx.waitForIdle();
        const pass = await (mode === "auto" ? askJson<Pass>(pi, "auto") : directPass(pi));
        if (pass) await carryOn(ctx, pass);
        else ctx.ui.notify(await whyNoAnswer(pi), "error");
      } finally {
        running = false;
      }
    }),
  });
}

async function directPass(pi: ExtensionAPI): Promise<Pass | null> {
  const payload = await ask(pi, "hook", "reseed", "--continue");
  return payload === null ? null : { payload, stop: false };
}

/** Nothing is cleared unless there is a payload to put in its place. */
async function carryOn(ctx: ExtensionCommandContext, pass: Pass): Promise<void> {
  if (pass.stop || !pass.payload.trim()) return ctx.ui.notify(pass.payload.trim() || NOTHING_TO_DO, "warning");
  const { cancelled } = await ctx.newSession({
    parentSession: ctx.sessionManager.getSessionFile(),
    async withSession(session) {
      const report = unlessStale(async (error: unknown) => session.ui.notify(`specflo: ${error}`, "error"));
      // This settles only when the new run ends, so it is not awaited.
      session.sendMessage(hidden(pass.payload), { triggerTurn: true }).catch(report);
    },
  });
  if (cancelled) ctx.ui.notify("Another extension refused the new session, so nothing was cleared.", "warning");
}
