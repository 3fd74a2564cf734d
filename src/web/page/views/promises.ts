import type { PromiseGroup, PromiseView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge, labelOf } from "../marks.ts";
import { codeSpans, rich } from "../rich.ts";
import { hrefWith, type Route } from "../route.ts";
import { errorOf, groupsOf, store } from "../store.ts";
import { chips, count, empty, errorBox, paged, pageHead } from "../widgets.ts";
import { checkRows } from "./entry.ts";

const PAGES = {
  specs: {
    title: "Living specs",
    lead: "What must stay true of each area, with the last result of its checks and any drift.",
    none: "No living spec yet. `specflo archive` turns a complete project's requirements into one.",
  },
  contracts: {
    title: "Contracts",
    lead: "Rules over the source, as a scan finds them now. Journeys run only under `specflo verify`.",
    none: "No contract yet. `specflo contract init` adds the first ones.",
  },
} as const;

export function promisesPage(kind: keyof typeof PAGES, route: Route): Child {
  const { title, lead, none } = PAGES[kind];
  const [groups, error] = [groupsOf(kind), errorOf(kind)];
  const marks = Map.groupBy(
    groups.flatMap(({ items }) => items.flatMap((item) => item.marks)),
    String,
  );
  const filters = [...marks].map(([mark, { length }]) => [mark, `${labelOf(mark)} · ${count(length)}`] as const);
  const content =
    groups.length > 0
      ? [chips(route, "state", [[null, "All"], ...filters]), groups.map((group) => groupSection(group, route))]
      : empty(store.parts.get(kind) === null ? "Reading…" : none);
  return h("div.page.view", {}, pageHead(title, codeSpans(lead)), error ? errorBox(error) : content);
}

function groupSection({ name, file, errors, items }: PromiseGroup, route: Route): Child {
  const state = route.query.get("state");
  const wanted = items.filter(({ marks }) => state === null || marks.includes(state));
  const [first, more] = paged(route, `in.${name}`, wanted, 40);
  const shown = wanted.filter(
    (item, index) => index < first.length || `${name}/${item.id}` === route.query.get("pick"),
  );
  if (shown.length + errors.length === 0) return null;
  return h(
    "section",
    { "data-key": name + file },
    h("h2.row.wrap", {}, name, h("span.remark.file", {}, file)),
    errors.map(errorBox),
    shown.length > 0 &&
      h(
        "div.list",
        {},
        shown.map((item) => promiseRow(item, `${name}/${item.id}`, route)),
        more,
      ),
  );
}

function promiseRow({ id, title, marks, body, checks, findings }: PromiseView, key: string, route: Route): Element {
  const picked = route.query.get("pick") === key;
  return h(
    "div.promise",
    { "data-key": key, "aria-current": picked },
    h(
      "a.entry-head",
      { href: hrefWith(route, { pick: picked ? null : key }), "data-stop": true },
      h("span.id", {}, id),
      h("h3.grow", {}, codeSpans(title)),
      h(
        "span.badges",
        {},
        marks.map((mark) => badge(mark)),
      ),
    ),
    body.length > 0 && h("div.prose", {}, rich(body)),
    checkRows(checks),
    findings.length > 0 &&
      h(
        "ul.findings",
        {},
        findings.map((finding) => h("li", {}, codeSpans(finding))),
      ),
  );
}
