import { sumAt, textAt } from "../../agents/frame-values.ts";
import type { Driver } from "./driver.ts";

export const codex: Driver = {
  efforts: ["none", "minimal", "low", "medium", "high", "xhigh", "max"],
  reportsCost: false,
  // Left on, it retries an endpoint that is down until the step's time is up.
  args: ["exec", "--json", "-c", "features.unbounded_connection_retries=false"],
  openingFlag: "--",
  modelFlag: "-m",
  effortArgs: (effort) => ["-c", `model_reasoning_effort=${effort}`],
  read(event) {
    const kind = textAt(event, "item", "type");
    if (event.type === "item.started") return { activity: kind };
    if (event.type === "item.completed" && kind === "agent_message") return { text: textAt(event, "item", "text") };
    if (event.type === "turn.failed") return { failure: textAt(event, "error", "message") ?? "its turn failed" };
    if (event.type !== "turn.completed") return {};
    const [input_tokens, output_tokens] = [sumAt(event, "usage.input_tokens"), sumAt(event, "usage.output_tokens")];
    return { usage: { input_tokens, output_tokens, cost_usd: null } };
  },
};
