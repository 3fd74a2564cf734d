import type { AgentSummary, TranscriptLine } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge } from "../marks.ts";
import { promptBox } from "../prompt-box.ts";
import { codeSpans } from "../rich.ts";
import { href, type Route } from "../route.ts";
import { boot, store } from "../store.ts";
import { clockOf, empty, errorBox, pageHead } from "../widgets.ts";

/** Only an agent that the route names, so that a message half typed never changes its addressee. */
export function shownAgent({ path: [, name] }: Route): AgentSummary | undefined {
  return store.agents.find((agent) => agent.name === name);
}

export function agentsPage(route: Route): Child {
  const shown = shownAgent(route);
  const lead = boot.control
    ? "The agents on this machine. What you send here, they act on."
    : "The agents on this machine. `specflo show --control` adds a box to prompt them.";
  const rows = store.agents.map(({ name, state, facts }) =>
    h(
      "a.card",
      { href: href(["agents", name]), "aria-current": name === shown?.name, "data-key": name, "data-stop": true },
      h("span.row", {}, h("strong.clip.grow", {}, name), badge(state)),
      h("span.remark", {}, facts.join(" · ")),
    ),
  );
  const content = h(
    "div.agents",
    {},
    h("nav", { "aria-label": "Agents" }, rows),
    shown ? conversation(shown) : empty("Pick an agent to read its transcript."),
  );
  return h(
    "div.page",
    {},
    pageHead("Agents", codeSpans(lead)),
    rows.length > 0 ? content : empty("No agent yet. `specflo agent start NAME` starts one."),
  );
}

function conversation(agent: AgentSummary): Element {
  const { name, lines, draft } = store.transcript;
  const all = name === agent.name ? [...lines, ...(draft ? [{ at: "", speaker: "assistant", text: draft }] : [])] : [];
  return h(
    "section.conversation",
    {},
    // The box stacks from its bottom, so it stays at the end as text comes, unless the reader has scrolled up.
    h(
      "div.transcript",
      { role: "log", tabindex: 0, "aria-label": `Transcript of ${agent.name}` },
      h("div", {}, all.map(lineRow)),
    ),
    boot.control ? promptBox(agent) : store.outcome && errorBox(store.outcome.text),
  );
}

function lineRow({ at, speaker, text }: TranscriptLine): Element {
  const key = { "data-key": at, "data-speaker": speaker };
  if (speaker === "host") return h("p.line.remark", key, `${clockOf(at)} ${text}`);
  return h(
    "div.line",
    key,
    h("span.label", {}, speaker, h("time", {}, at ? clockOf(at) : "writing…")),
    h("p", {}, text),
  );
}
