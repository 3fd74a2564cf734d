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
import { pinTab } from "./views/project.ts";

const ACTIONS: Readonly<Record<string, () => void>> = {
  search: openSearch,
  help: openHelp,
  theme: switchTheme,
  steer: () => sendPrompt("steer"),
  queue: () => sendPrompt("followUp"),
};

let shown: { readonly path: string; readonly pick: string | null } | undefined;
let frame: number | undefined;

function reveal(selector: string): void {
  document.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** Only going somewhere or picking something moves the reader. New data never does. */
function render(): void {
  pinTab(currentRoute());
  const route = currentRoute();
  follow(route.path[0] === "agents" ? shownAgent(route) : undefined);
  const focused = document.activeElement as HTMLElement | null;
  morph(document.getElementById("app") as Element, shell(route));
  // A card that changed column is a new element.
  if (focused?.dataset.key && document.activeElement === document.body)
    document
      .querySelector<HTMLElement>(`a[data-key="${CSS.escape(focused.dataset.key)}"]`)
      ?.focus({ preventScroll: true });
  document.title = [document.querySelector("main h1")?.textContent, repo().name].filter(Boolean).join(" · ");
  if (store.parts.size === 0 || store.parts.get(route.path[0] ?? "") === null) return;

  const before = shown;
  shown = { path: route.path.join("/"), pick: route.query.get("pick") };
  if (shown.path !== before?.path) {
    scrollTo(0, 0);
    reveal(".sections [aria-current]");
    reveal(".tabs [aria-current]");
    centreGraph();
  } else if (shown.pick === before.pick) return;
  reveal(".view [data-key][aria-current]");
}

function onMessage(message: ServerMessage | null): void {
  if (message?.type === "outcome" && message.ok) clearPrompt();
  // Messages come in bursts, and one drawing serves them all.
  if (frame !== undefined) return;
  frame = requestAnimationFrame(() => {
    frame = undefined;
    render();
  });
}

restoreTheme();
addEventListener("hashchange", render);
addEventListener("keydown", onKey);
addEventListener("keydown", onPromptKey);
addEventListener("click", ({ target }) => {
  ACTIONS[(target as Element).closest<HTMLElement>("[data-action]")?.dataset.action ?? ""]?.();
});
if (!boot.exported) connect(onMessage);
render();
