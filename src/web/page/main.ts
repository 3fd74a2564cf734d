import type { ServerMessage } from "../protocol.ts";
import { openSearch } from "./dialogs.ts";
import { onKey, openHelp } from "./keys.ts";
import { morph } from "./morph.ts";
import { clearPrompt, onPromptKey, sendPrompt } from "./prompt-box.ts";
import { currentRoute } from "./route.ts";
import { shell } from "./shell.ts";
import { connect, follow } from "./socket.ts";
import { boot, repo, store } from "./store.ts";
import { restoreTheme, switchTheme } from "./theme.ts";
import { shownAgent } from "./views/agents.ts";
import { centreGraph } from "./views/graph.ts";

const ACTIONS: Readonly<Record<string, () => void>> = {
  search: openSearch,
  help: openHelp,
  theme: switchTheme,
  steer: () => sendPrompt("steer"),
  queue: () => sendPrompt("followUp"),
};

let shownPath: string | undefined;
let frame: number | undefined;

/** Only going somewhere moves the reader. New data never does. */
function render(navigated: boolean): void {
  const route = currentRoute();
  follow(route.path[0] === "agents" ? shownAgent(route) : undefined);
  morph(document.getElementById("app") as Element, shell(route));
  document.title = [document.querySelector("main h1")?.textContent, repo().name].filter(Boolean).join(" · ");
  if (store.parts.size === 0 || (!navigated && shownPath !== undefined)) return;
  const path = route.path.join("/");
  const elsewhere = path !== shownPath;
  if (elsewhere) scrollTo(0, 0);
  shownPath = path;
  const reveal = (selector: string): unknown =>
    document.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (elsewhere) {
    reveal(".tabs [aria-current]");
    centreGraph();
  }
  reveal(".view [data-key][aria-current]");
}

function onMessage(message: ServerMessage | null): void {
  if (message?.type === "outcome" && message.ok) clearPrompt();
  if (message?.type !== "delta" && message?.type !== "transcript") {
    render(false);
    return;
  }
  // A stream can bring many messages a frame.
  if (frame !== undefined) return;
  frame = requestAnimationFrame(() => {
    frame = undefined;
    render(false);
  });
}

restoreTheme();
addEventListener("hashchange", () => render(true));
addEventListener("keydown", onKey);
addEventListener("keydown", onPromptKey);
addEventListener("click", ({ target }) => {
  ACTIONS[(target as Element).closest<HTMLElement>("[data-action]")?.dataset.action ?? ""]?.();
});
if (!boot.exported) connect(onMessage);
render(true);
