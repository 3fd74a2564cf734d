import { at, sumAt, textAt } from "../../agents/frame-values.ts";
import { type PiMessage, textOf } from "../../agents/messages.ts";
import type { Usage } from "../../ledger/run-events.ts";
import type { Driver } from "./driver.ts";

const usageOf = (usage: unknown): Usage => ({
  input_tokens: sumAt(usage, "input", "cacheRead", "cacheWrite"),
  output_tokens: sumAt(usage, "output"),
  cost_usd: sumAt(usage, "cost.total"),
});

export const pi: Driver = {
  efforts: ["off", "minimal", "low", "medium", "high", "xhigh", "max"],
  reportsCost: true,
  args: ["--mode", "json", "--no-session"],
  openingFlag: "--",
  modelFlag: "--model",
  effortArgs: (effort) => ["--thinking", effort],
  read(event) {
    if (event.type === "tool_execution_start") return { activity: textAt(event, "toolName") };
    if (event.type === "compaction_end") return { usage: usageOf(at(event, "result", "usage")) };
    if (event.type !== "message_end") return {};
    const message = (event.message ?? {}) as PiMessage;
    const usage = usageOf(message.usage);
    if (message.role !== "assistant") return { usage };
    // pi exits 0 after a provider's failure.
    const failed = message.stopReason === "error" || message.stopReason === "aborted";
    return {
      usage,
      text: textOf(message),
      failure: failed ? (textAt(message, "errorMessage") ?? "the request failed") : null,
    };
  },
};
