import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { askJson, type Status, whyNoAnswer } from "./cli.ts";
import { COMMAND } from "./continue-command.ts";
import { seamBetween, statusSegment } from "./seam.ts";
import { unlessStale } from "./session.ts";
import { cachedStatus } from "./status-cache.ts";

/** Looks at the project after each turn, keeps the status line, and acts on a seam. */
export function watchSeams(pi: ExtensionAPI, canDispatch: () => Promise<boolean>): void {
  const status = cachedStatus(pi);
  let last: Status | null = null;
  /** An auto run was under way at some point since the latest prompt. */
  let inRun = false;

  async function look(ctx: ExtensionContext): Promise<Status | null> {
    const now = await status(ctx.cwd);
    ctx.ui.setStatus("specflo", statusSegment(now));
    last = now ?? last;
    inRun ||= now?.auto_run?.under_way === true;
    return now;
  }

  pi.on(
    "session_start",
    unlessStale(async ({ reason }, ctx) => {
      if (!(await look(ctx)) && reason === "startup") ctx.ui.notify(await whyNoAnswer(pi), "warning");
    }),
  );

  // What a person did between prompts is no seam of this session's.
  pi.on(
    "before_agent_start",
    unlessStale(async (event, ctx) => {
      if (event.messageType === "custom") return;
      inRun = false;
      await look(ctx);
    }),
  );

  pi.on(
    "turn_end",
    unlessStale(async ({ message }, ctx) => {
      const before = last;
      const now = await look(ctx);
      const seam = now && seamBetween(before, now);
      const interrupted = ctx.signal?.aborted || (message.role === "assistant" && message.stopReason === "error");
      if (!now || !seam || interrupted || !ctx.hasUI) return;

      const percent = ctx.getContextUsage()?.percent ?? 0;
      const armed = percent >= (now.context_threshold_percent ?? Number.POSITIVE_INFINITY);
      const complete = now.status === "complete";
      const underWay = now.auto_run?.under_way;
      // A clear would drop what the user has queued for the model.
      const mayClear = armed && !ctx.hasPendingMessages();
      // `specflo auto` would begin a new run after one that has ended, so then it is asked only for its stop.
      const unattended = underWay ? mayClear : inRun && (await askJson<boolean>(pi, "extension", "halted"));
      if (unattended && (await canDispatch())) {
        pi.sendUserMessage(`/${COMMAND} auto`, { expandPromptTemplates: true });
        // A finished project leaves the model its last word. The command waits for that.
        if (!complete) ctx.abort();
      } else if (armed && !complete) {
        const command = `/${COMMAND}${underWay ? " auto" : ""}`;
        ctx.ui.notify(
          `specflo: ${seam}, and context is at ${Math.round(percent)}%. ${command} clears it and carries on.`,
        );
      }
    }),
  );
}
