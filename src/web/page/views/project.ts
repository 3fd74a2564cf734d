import type { ProjectView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge } from "../marks.ts";
import { codeSpans } from "../rich.ts";
import { projectHref, type Route } from "../route.ts";
import { type Scene, sceneOf, tasksOf } from "../scene.ts";
import { errorOf, projects } from "../store.ts";
import { count, empty, errorBox } from "../widgets.ts";
import { boardTab } from "./board.ts";
import { documentTab, reviewsTab } from "./documents.ts";
import { entryPanel } from "./entry.ts";
import { graphTab } from "./graph.ts";
import { phaseSteps, standingBadges, taskMeter, totalsOf } from "./progress.ts";
import { runStrip, timelineTab } from "./timeline.ts";
import { traceTab } from "./trace.ts";

const TABS = new Map<string, (scene: Scene) => Child>([
  ["board", boardTab],
  ["graph", graphTab],
  ["trace", traceTab],
  ["brainstorm", (scene) => documentTab(scene, "brainstorm")],
  ["spec", (scene) => documentTab(scene, "spec")],
  ["plan", (scene) => documentTab(scene, "plan")],
  ["reviews", reviewsTab],
  ["timeline", timelineTab],
]);

function firstTab(project: ProjectView): string {
  return tasksOf(project).length > 0 || project.phase === "execute" ? "board" : project.phase;
}

/** Writes a project's first tab into the address, so that a change of phase does not take the reader elsewhere. */
export function pinTab({ path: [section, slug, tab], query }: Route): void {
  const project = section === "project" && !tab && projects().find((known) => known.slug === slug);
  if (project) history.replaceState(null, "", projectHref(project.slug, firstTab(project), query.get("pick")));
}

export function projectPage(route: Route): Child {
  const [, slug = "", wanted = ""] = route.path;
  const project = projects().find((known) => known.slug === slug);
  const error = errorOf(`project/${slug}`) ?? errorOf("config");
  if (!project) return h("div.page", {}, error ? errorBox(error) : empty(`There is no project ${slug}.`));

  const tab = TABS.has(wanted) ? wanted : firstTab(project);
  const scene = sceneOf(project, route);
  const links = [...TABS.keys()].map((name) =>
    h("a", { href: projectHref(slug, name, scene.picked?.id), "aria-current": name === tab && "page" }, name),
  );
  return [
    h(
      "div.page.wide",
      {},
      head(scene),
      h("nav.tabs", { "aria-label": "Views" }, links),
      project.errors.map(errorBox),
      h("div.view", { "data-key": tab }, TABS.get(tab)?.(scene)),
    ),
    scene.picked && entryPanel(scene, scene.picked),
  ];
}

function head({ project, linker }: Scene): Element {
  const { name, summary, status, next, runs } = project;
  const { tasks, done } = totalsOf([project]);
  return h(
    "header.project-head",
    {},
    h(
      "div.stack",
      {},
      h("div.row.wrap", {}, h("h1", {}, name), status !== "active" && badge(status), phaseSteps(project)),
      summary && h("p.lead", {}, codeSpans(summary)),
      next &&
        status === "active" &&
        h("p.next", {}, h("span.label", {}, "Next"), h("span", {}, codeSpans(next, linker))),
    ),
    tasks > 0 &&
      h(
        "div.standing",
        {},
        h("span", {}, h("strong", {}, count(done)), ` of ${count(tasks)} done`),
        taskMeter(project),
        h("span.badges", {}, standingBadges(project)),
      ),
    runs[0]?.mark === "running" && runStrip(runs[0], linker),
  );
}
