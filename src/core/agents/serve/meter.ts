import { at, sumAt } from "../frame-values.ts";
import { finishedMessage } from "../messages.ts";
import type { AgentEvent } from "../protocol.ts";
import type { Spending, Tokens } from "../record.ts";

/** Counts what an agent has spent since it started. pi's own totals return to zero at each reset. */
export class Meter {
  contextWindow: number | null = null;
  contextTokens: number | null = null;
  private tokens: Tokens = { input: 0, output: 0, cache_read: 0, cache_write: 0, total: 0 };
  private cost = 0;

  observe(event: AgentEvent): void {
    const message = finishedMessage(event);
    if (message?.usage) {
      const used = this.add(message.usage);
      if (message.role === "assistant" && used > 0) this.contextTokens = used;
    }
    // The first is what rpc calls a compaction, the second what an extension is told.
    if (event.type === "compaction_end") this.compacted(event.result);
    if (event.type === "session_compact") this.compacted(event.compactionEntry);
  }

  get spending(): Spending {
    const { tokens, cost, contextTokens, contextWindow } = this;
    const percent = contextTokens !== null && contextWindow ? (contextTokens * 100) / contextWindow : null;
    return { tokens, cost, context_tokens: contextTokens, context_window: contextWindow, context_percent: percent };
  }

  private compacted(result: unknown): void {
    if (!result) return;
    this.add(at(result, "usage"));
    this.contextTokens = null;
  }

  private add(usage: unknown): number {
    const [input, output] = [sumAt(usage, "input"), sumAt(usage, "output")];
    const [cacheRead, cacheWrite] = [sumAt(usage, "cacheRead"), sumAt(usage, "cacheWrite")];
    const total = input + output + cacheRead + cacheWrite;
    this.tokens = {
      input: this.tokens.input + input,
      output: this.tokens.output + output,
      cache_read: this.tokens.cache_read + cacheRead,
      cache_write: this.tokens.cache_write + cacheWrite,
      total: this.tokens.total + total,
    };
    this.cost += sumAt(usage, "cost.total");
    return total;
  }
}
