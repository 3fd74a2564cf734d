import { at, sumAt, textAt } from "../../agents/frame-values.ts";
import type { Driver } from "./driver.ts";

export const claudeCode: Driver = {
  efforts: ["low", "medium", "high", "xhigh", "max"],
  reportsCost: true,
  args: ["-p", "--output-format", "stream-json", "--verbose"],
  openingFlag: "--",
  modelFlag: "--model",
  effortArgs: (effort) => ["--effort", effort],
  budgetArgs: (usd) => ["--max-budget-usd", Math.max(usd, 0.000001).toFixed(6)],
  read(event) {
    if (event.type === "assistant") return { activity: textAt(event, "message", "content", "0", "name") };
    if (event.type !== "result") return {};
    const usage = at(event, "usage");
    const text = textAt(event, "result");
    const outOfBudget = event.terminal_reason === "budget_exhausted";
    return {
      outOfBudget,
      usage: {
        input_tokens: sumAt(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
        output_tokens: sumAt(usage, "output_tokens"),
        cost_usd: sumAt(event, "total_cost_usd"),
      },
      text,
      // An API failure still has the subtype "success". Using up the budget that it was given is no failure.
      failure:
        event.is_error && !outOfBudget ? (text ?? textAt(event, "terminal_reason") ?? "it reported an error") : null,
    };
  },
};
