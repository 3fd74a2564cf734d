import type { AgentSummary } from "../model.ts";
import { h } from "./dom.ts";
import { badge } from "./marks.ts";
import { send } from "./socket.ts";
import { store } from "./store.ts";

const box = (): HTMLTextAreaElement | null => document.querySelector(".prompt textarea");
let sent = "";

export function promptBox({ name, state, alive }: AgentSummary): Element {
  const working = state === "working";
  const disabled = !alive || !store.connected;
  const { outcome } = store;
  return h(
    "div.prompt",
    { "data-key": `prompt ${name}` },
    h("textarea", {
      "data-agent": name,
      rows: 3,
      "aria-label": `Message to ${name}`,
      placeholder: `Message to ${name}`,
    }),
    h(
      "div.row",
      {},
      h(
        "span.grow.remark",
        { role: "status" },
        outcome ? badge(outcome.ok ? "passed" : "failed", outcome.text) : "Ctrl+Enter sends",
      ),
      working && h("button", { "data-action": "queue", "data-key": "queue", disabled }, "Queue"),
      h("button.primary", { "data-action": "steer", disabled }, working ? "Steer" : "Send"),
    ),
  );
}

export function sendPrompt(delivery: "steer" | "followUp"): void {
  const { value = "", dataset } = box() ?? {};
  if (!dataset?.agent || value.trim() === "") return;
  sent = value;
  send({ type: "prompt", name: dataset.agent, message: value, delivery });
}

/** Called once the agent has taken the message, so a refusal loses nothing. Nor is text that was typed since. */
export function clearPrompt(): void {
  const area = box();
  if (area?.value === sent) area.value = "";
}

export function onPromptKey({ key, ctrlKey, metaKey, target, repeat }: KeyboardEvent): void {
  if (key === "Enter" && (ctrlKey || metaKey) && !repeat && target === box()) sendPrompt("steer");
}
