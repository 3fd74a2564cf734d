import type { ProjectView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge } from "../marks.ts";
import { codeSpans } from "../rich.ts";
import { href, projectHref, type Route } from "../route.ts";
import { errorOf, projects, repo, store } from "../store.ts";
import { count, empty, errorBox, figure, paged, pageHead, percent, plural } from "../widgets.ts";
import { standingBadges, taskMeter, totalsOf } from "./progress.ts";

interface WaitRow {
  readonly mark: string;
  readonly text: string;
  readonly id?: string;
  readonly place: string;
  readonly target: string;
}

export function overviewPage(route: Route): Child {
  const all = projects();
  const { tasks, done, proven } = totalsOf(all);
  const waits = waitsOf(all);
  const [shownWaits, moreWaits] = paged(route, "waits", waits, 6);
  const [shown, more] = paged(route, "projects", all, 50);
  const errors = [...store.parts.keys()].flatMap((key) => errorOf(key) ?? []);
  const active = all.filter(({ status }) => status === "active").length;
  return h(
    "div.page",
    {},
    pageHead("Overview", `Every project in ${repo().name}, how far it is, and how much of that is proven.`),
    errors.map(errorBox),
    h(
      "div.figures",
      { "data-key": "figures" },
      figure("Active projects", count(active), `of ${plural(all.length, "project")}`),
      figure("Tasks done", percent(done, tasks), `${count(done)} of ${count(tasks)}`),
      figure("Proven", percent(proven, done), `${count(proven)} of ${count(done)} done`),
      figure("Waiting on a person", count(waits.length), waits.length === 0 ? "nothing to do" : "listed below"),
    ),
    waits.length > 0 &&
      h(
        "section.waits",
        { "data-key": "waits" },
        h("h2", {}, "Waiting on a person"),
        h("div.list", {}, shownWaits.map(waitRow), moreWaits),
      ),
    h(
      "section",
      { "data-key": "projects" },
      h("h2", {}, "Projects"),
      all.length > 0
        ? h("div.list", {}, shown.map(projectRow), more)
        : empty('No project yet. `specflo new "NAME"` starts one.'),
    ),
  );
}

function waitsOf(all: readonly ProjectView[]): WaitRow[] {
  const asking = store.agents.filter(({ state }) => state === "needs-attention");
  return [
    ...asking.map(({ name, state }) => {
      return { mark: state, text: `${name} waits for an answer`, place: "Agents", target: href(["agents", name]) };
    }),
    ...all.flatMap(({ slug, name, waiting }) =>
      waiting.map((wait) => ({ ...wait, place: name, target: projectHref(slug, wait.tab, wait.id) })),
    ),
  ];
}

function waitRow({ mark, text, id, place, target }: WaitRow): Element {
  return h(
    "a.wait",
    { href: target, "data-stop": true },
    h("span", {}, badge(mark)),
    h("span", {}, id && [h("span.id", {}, id), " "], codeSpans(text)),
    h("span.remark.clip", {}, place),
  );
}

function projectRow(project: ProjectView): Element {
  const { slug, name, summary, phase, status, errors, entries, runs } = project;
  const { tasks, done } = totalsOf([project]);
  const written = ["decision", "requirement"].map((wanted) =>
    plural(entries.filter(({ kind, active }) => active && kind === wanted).length, wanted),
  );
  return h(
    "a.project-row",
    { href: projectHref(slug), "data-key": slug, "data-stop": true },
    h("span.stack", {}, h("strong.clip", {}, name), h("span.remark.clip", {}, codeSpans(summary ?? slug))),
    h(
      "span.badges",
      {},
      badge(status, status === "active" ? phase : status),
      runs[0]?.mark === "running" && badge("running"),
    ),
    h(
      "span.stack",
      {},
      tasks > 0 && taskMeter(project),
      h("span.remark", {}, tasks > 0 ? `${count(done)} of ${plural(tasks, "task")} done` : written.join(", ")),
    ),
    h(
      "span.badges",
      {},
      errors.length > 0 && badge("error", plural(errors.length, "broken file")),
      standingBadges(project),
    ),
  );
}
