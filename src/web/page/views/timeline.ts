import type { EventView, RunView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge, glyph } from "../marks.ts";
import { codeSpans, type Linker } from "../rich.ts";
import type { Scene } from "../scene.ts";
import { chips, clockOf, count, dayOf, empty, paged, plural } from "../widgets.ts";

const SHOWN_IDS = 4;

export function timelineTab({ project, route, linker }: Scene): Child {
  const { events, event_count, runs } = project;
  if (events.length === 0) return empty("The ledger is empty. Checks, gates and runs are recorded here.");
  const kind = route.query.get("kind");
  const kinds = [...new Set(events.map((event) => event.kind))].sort();
  const [shown, more] = paged(
    route,
    "events",
    events.filter((event) => kind === null || event.kind === kind),
    150,
  );
  const [ended, moreRuns] = paged(
    route,
    "runs",
    runs.filter(({ mark }) => mark !== "running"),
    3,
  );
  const days = [...Map.groupBy(shown, ({ at }) => dayOf(at))].map(([day, ofDay]) =>
    h(
      "section",
      { "data-key": day },
      h("h2.label", {}, day),
      h(
        "ol.events",
        {},
        ofDay.map((event) => eventRow(event, linker)),
      ),
    ),
  );
  return h(
    "div.timeline",
    {},
    ended.map((run) => runStrip(run, linker)),
    moreRuns,
    chips(route, "kind", [[null, "All"], ...kinds.map((name) => [name, name] as const)]),
    days,
    more ||
      (event_count > events.length &&
        empty(`\`specflo log\` has the ${count(event_count - events.length)} earlier events.`)),
  );
}

function eventRow({ key, at, kind, mark, ids, text }: EventView, linker: Linker): Element {
  const named = ids.slice(0, SHOWN_IDS).join(" ") + (ids.length > SHOWN_IDS ? ` +${ids.length - SHOWN_IDS}` : "");
  return h(
    "li",
    { "data-key": key },
    h("time.remark", { datetime: at }, clockOf(at)),
    glyph(mark),
    h("strong", {}, kind),
    h("span", {}, named && [h("span.id", {}, linker(named)), " "], text),
  );
}

export function runStrip(run: RunView, linker: Linker): Element {
  const { id, started, mark, message, landed, tokens, cost, working } = run;
  const facts = [`${plural(landed, "task")} landed`, ...(tokens > 0 ? [plural(tokens, "token")] : []), cost];
  return h(
    "section.run",
    { "data-key": `run ${id}`, "aria-label": "Run" },
    h(
      "div.row.wrap",
      {},
      badge(mark),
      h("span.grow", {}, h("strong", {}, "Run"), h("span.remark", {}, ` from ${dayOf(started)}, ${clockOf(started)}`)),
      facts.map((fact) => h("span.fact", {}, fact)),
    ),
    working.map((work) => h("p.remark", {}, linker(work))),
    message && h("p.remark", {}, codeSpans(message, linker)),
  );
}
