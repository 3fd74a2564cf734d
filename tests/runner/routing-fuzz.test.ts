import { expect, test } from "bun:test";
import fc from "fast-check";
import { readMapping } from "../../src/core/documents/yaml-read.ts";
import { DRIVEN_NAMES, DRIVERS, headlessInvocation } from "../../src/core/harnesses/drivers/table.ts";
import { routesOf } from "../../src/core/runner/routing.ts";
import { parseRouting } from "../../src/core/runner/routing-config.ts";
import { fuzz, jsonOf, mistyped, mutated, unlessRefused, YAML_PIECES } from "../agents/fuzz.ts";

const CONFIG = {
  routing: {
    default: { harness: "claude-code", model: "opus", effort: "high" },
    builder: { harness: "codex", model: "gpt-5.5", fallback: { harness: "pi", effort: "low" } },
  },
};
const yaml = (value) => Bun.YAML.stringify(value, null, 2);

test("any routing is refused, or gives each role a harness that exists and no value that reads as a flag", () => {
  const { value } = jsonOf(["harness", "model", "effort", "fallback", "pi", "Claude", "--yolo", " -x", "high"]);
  const texts = fc.oneof(mutated(CONFIG, value).map(yaml), mistyped(yaml(CONFIG), YAML_PIECES));
  const property = fc.property(texts, (text) => {
    const read = () => new Map(parseRouting(readMapping(text, { file: "f" }).get("routing"), "f"));
    for (const choice of Object.values(unlessRefused(() => routesOf(read(), {})) ?? {}).flat()) {
      expect(DRIVEN_NAMES).toContain(choice.harness);
      expect(choice.model ?? "").not.toMatch(/^-/);
      expect(headlessInvocation(choice, "safe", null).argv.join(" ")).not.toMatch(/\p{Cc}|\[object/u);
    }
  });
  fuzz(property, 2000);
});

const message = { role: "assistant", content: [{ type: "text", text: "Hi" }], stopReason: "error", errorMessage: "No" };
const EVENTS = [
  { type: "message_end", message: { ...message, usage: { input: 1, output: 1, cost: { total: 1 } } } },
  { type: "result", result: "Hi", is_error: true, usage: { input_tokens: 1 }, total_cost_usd: 1 },
  { type: "turn.failed", error: { message: "No" } },
  { type: "step_finish", part: { tokens: { input: 1, cache: { read: 1 } }, cost: 1 } },
];

test("whatever a harness prints is read as text and amounts", () => {
  const { value } = jsonOf(["type", "text", "assistant"]);
  const events = fc.oneof(...EVENTS.map((event) => mutated(event, value)));
  const property = fc.property(fc.constantFrom(...DRIVEN_NAMES), events, (name, event) => {
    const { text, failure, activity, usage } = DRIVERS[name].read(event);
    for (const each of [text, failure, activity]) expect(each ?? "").toBeString();
    for (const amount of Object.values(usage ?? {})) expect(amount ?? 0).toBeGreaterThanOrEqual(0);
  });
  fuzz(property, 3000);
});
