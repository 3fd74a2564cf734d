import { openDialog, openSearch } from "./dialogs.ts";
import { h } from "./dom.ts";
import { currentRoute, hrefWith } from "./route.ts";
import { switchTheme } from "./theme.ts";

const KEYS: readonly (readonly [key: string, about: string, action: () => void])[] = [
  ["/", "Search", openSearch],
  ["j", "Next item; Enter opens it", () => focusStop(1)],
  ["k", "Previous item", () => focusStop(-1)],
  ["]", "Next tab of a project", () => followSibling(".tabs", 1)],
  ["[", "Previous tab", () => followSibling(".tabs", -1)],
  ["}", "Next section or project", () => followSibling(".sidebar nav", 1)],
  ["{", "Previous section or project", () => followSibling(".sidebar nav", -1)],
  ["d", "Into the picked entry's details, and back", switchFocus],
  ["Escape", "Let go of the picked entry", letGo],
  ["t", "Light or dark", switchTheme],
  ["?", "These keys", openHelp],
];

export function onKey(event: KeyboardEvent): void {
  if (document.querySelector("dialog[open]")) return;
  const typing = (event.target as Element).matches("input, textarea");
  // AltGr, which many layouts need for brackets, is reported as Ctrl and Alt together.
  const chord = event.metaKey || (event.ctrlKey && !event.altKey);
  const key = chord ? event.key === "k" && "/" : !typing && event.key;
  const action = KEYS.find(([known]) => known === key)?.[2];
  if (!action) return;
  event.preventDefault();
  action();
}

export function openHelp(): void {
  const rows = KEYS.map(([key, about]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, about)]);
  openDialog("Keys", h("div.help", {}, h("h2", {}, "Keys"), h("dl", {}, rows)));
}

function letGo(): void {
  const route = currentRoute();
  if (route.query.has("pick")) location.hash = hrefWith(route, { pick: null });
}

/** The panel comes after the whole view, which is too far to go by Tab. */
function switchFocus(): void {
  const target = document.activeElement?.closest(".panel") ? ".view [data-stop][aria-current]" : ".panel a";
  document.querySelector<HTMLElement>(target)?.focus();
}

function focusStop(step: number): void {
  const stops = [...document.querySelectorAll<HTMLElement>("main [data-stop]")];
  const at = stops.indexOf(document.activeElement as HTMLElement);
  stops[at < 0 ? 0 : at + step]?.focus();
}

function followSibling(within: string, step: number): void {
  const links = [...document.querySelectorAll<HTMLElement>(`${within} a`)];
  const at = links.findIndex((link) => link.hasAttribute("aria-current"));
  links.at((at + step) % links.length)?.click();
}
