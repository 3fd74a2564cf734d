import { at, sumAt, textAt } from "../../agents/frame-values.ts";
import type { Driver } from "./driver.ts";

export const opencode: Driver = {
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  reportsCost: true,
  // With no title it spends a model call on making one up.
  args: ["run", "--format", "json", "--title", "specflo run"],
  openingFlag: "--prompt",
  modelFlag: "-m",
  effortArgs: (effort) => ["--variant", effort],
  read(event) {
    if (event.type === "tool_use") return { activity: textAt(event, "part", "tool") };
    if (event.type === "text") return { text: textAt(event, "part", "text") };
    if (event.type === "error") {
      return { failure: textAt(event, "error", "data", "message") ?? textAt(event, "error", "name") ?? "it failed" };
    }
    if (event.type !== "step_finish") return {};
    const tokens = at(event, "part", "tokens");
    return {
      usage: {
        input_tokens: sumAt(tokens, "input", "cache.read", "cache.write"),
        output_tokens: sumAt(tokens, "output", "reasoning"),
        cost_usd: sumAt(event, "part.cost"),
      },
    };
  },
};
