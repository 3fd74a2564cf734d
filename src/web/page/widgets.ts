import { type Child, h } from "./dom.ts";
import { icon } from "./icons.ts";
import { labelOf, toneOf } from "./marks.ts";
import { codeSpans } from "./rich.ts";
import { hrefWith, type Route } from "./route.ts";

export const count = (amount: number): string => amount.toLocaleString("en");
export const plural = (amount: number, noun: string): string => `${count(amount)} ${noun}${amount === 1 ? "" : "s"}`;
export const percent = (part: number, whole: number): string =>
  `${whole === 0 ? 0 : Math.floor((100 * part) / whole)}%`;

export function errorBox(message: string): Element {
  return h("p.error-box", { role: "alert" }, icon("warning"), h("span", {}, codeSpans(message)));
}

export function empty(text: string): Element {
  return h("p.empty", {}, codeSpans(text));
}

export function pageHead(title: string, lead: Child): Element {
  return h("header.page-head", {}, h("h1", {}, title), h("p.lead", {}, lead));
}

export function figure(label: string, value: Child, remark?: Child): Element {
  return h("div.figure", {}, h("span.label", {}, label), h("strong", {}, value), h("span.remark", {}, remark));
}

/** Shares of a whole, each under the name of a state. */
export function meter(shares: readonly (readonly [state: string, amount: number])[], whole: number): Element {
  const present = shares.filter(([, amount]) => amount > 0);
  const label = `${present.map(([state, amount]) => `${amount} ${labelOf(state)}`).join(", ") || "none"} of ${whole}`;
  const segments = present.map(([state, amount]) =>
    h("i", { class: toneOf(state), style: `width: ${(100 * amount) / whole}%` }),
  );
  return h("span.meter", { role: "img", "aria-label": label, title: label }, segments);
}

/** The start of a long list, and a link that shows more of it. How much is shown is kept in the route under `name`. */
export function paged<Item>(route: Route, name: string, items: readonly Item[], size: number): [Item[], Child] {
  const shown = Math.max(size, Number(route.query.get(name)) || 0);
  const hidden = items.length - shown;
  const target = hrefWith(route, { [name]: String(shown * 4) });
  const more = hidden > 0 && h("a.more", { href: target, "data-key": name }, `Show more (${count(hidden)} left)`);
  return [items.slice(0, shown), more];
}

export function chips(route: Route, key: string, options: readonly (readonly [string | null, Child])[]): Element {
  const links = options.map(([value, label]) =>
    h("a.chip", { href: hrefWith(route, { [key]: value }), "aria-current": route.query.get(key) === value }, label),
  );
  return h("nav.chips", { "aria-label": key }, links);
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "medium", hourCycle: "h23" });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const formatted = (format: Intl.DateTimeFormat, at: string): string =>
  Number.isNaN(Date.parse(at)) ? "" : format.format(new Date(at));

export const clockOf = (at: string): string => formatted(CLOCK, at);
export const dayOf = (at: string): string => formatted(DAY, at);
