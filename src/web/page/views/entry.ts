import type { CheckView, EntryView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { icon } from "../icons.ts";
import { badge, glyph } from "../marks.ts";
import { codeSpans, plainText, rich } from "../rich.ts";
import { hrefWith, projectHref } from "../route.ts";
import { type Scene, stateOf } from "../scene.ts";
import { paged } from "../widgets.ts";

export function entryBadges({ critical }: Scene, entry: EntryView): Child {
  const state = stateOf(entry);
  return [state && badge(state), entry.proof && badge(entry.proof), critical.has(entry.id) && badge("critical")];
}

/** These reorder the text after them, so that a command could read as one thing and run as another. */
const DIRECTION_MARKS = /[\u202a-\u202e\u2066-\u2069]/g;

const spelledOut = (command: string): string =>
  command.replace(DIRECTION_MARKS, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);

export function checkRows(checks: readonly CheckView[]): Child {
  return checks.map(({ command, result, evidence }) =>
    h("div.check", {}, h("code", {}, spelledOut(command)), badge(result, evidence)),
  );
}

/** An entry's fields, prose and checks. */
export function entryBody({ linker }: Scene, { fields, body, checks, remarks }: EntryView): Child {
  const rows = fields.map(([label, value]) => [
    h("dt", {}, label),
    h("dd.prose", { class: plainText(value).length > 44 && "long" }, rich(value, linker)),
  ]);
  return [
    remarks.length > 0 &&
      h(
        "p.badges",
        {},
        remarks.map((remark) => badge("stale", remark)),
      ),
    h("dl.fields", {}, rows, checks.length > 0 && [h("dt", {}, "checks"), h("dd", {}, checkRows(checks))]),
    body.length > 0 && h("div.prose", {}, rich(body, linker)),
  ];
}

export function entryPanel(scene: Scene, entry: EntryView): Element {
  const { route, project, byId, tasks } = scene;
  const related = (title: string, name: string, ids: readonly string[]): Child => {
    const [shown, more] = paged(
      route,
      name,
      ids.flatMap((id) => byId.get(id) ?? []),
      12,
    );
    const rows = shown.map((other) =>
      h(
        "a.row",
        { href: hrefWith(route, { pick: other.id }) },
        glyph(stateOf(other) ?? other.kind),
        h("span.id", {}, other.id),
        h("span.clip", {}, other.title),
      ),
    );
    return shown.length > 0 && h("section.related", {}, h("h3.label", {}, title), rows, more);
  };
  const members = tasks.flatMap(({ id, milestone }) => (milestone === entry.id ? id : []));
  const views = entry.kind === "task" ? ["graph", "trace"] : entry.kind === "milestone" ? [] : ["trace"];
  return h(
    "aside.panel",
    { "aria-label": entry.id, "data-key": entry.id },
    h(
      "div.row",
      {},
      h("span.id", {}, entry.id),
      h("span.label.grow", {}, entry.kind),

      h("a.tool", { href: hrefWith(route, { pick: null }), "aria-label": "Close" }, icon("close")),
    ),
    h("h2", {}, codeSpans(entry.title)),
    h("p.badges", {}, entryBadges(scene, entry)),
    entryBody(scene, entry),
    related("Rests on", "sources", [...entry.from, ...entry.depends_on]),
    related("Leads to", "dependents", entry.dependents),
    related("Tasks", "members", members),
    h(
      "p.chips",
      {},
      views
        .filter((tab) => tab !== route.path[2])
        .map((tab) => h("a.chip", { href: projectHref(project.slug, tab, entry.id) }, `Show in the ${tab}`)),
    ),
  );
}
