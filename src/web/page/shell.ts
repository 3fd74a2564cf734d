import { type Child, h } from "./dom.ts";
import { type IconName, icon } from "./icons.ts";
import { badge, glyph } from "./marks.ts";
import { href, projectHref, type Route } from "./route.ts";
import { boot, groupsOf, projects, repo, store } from "./store.ts";
import { agentsPage } from "./views/agents.ts";
import { overviewPage } from "./views/overview.ts";
import { projectPage } from "./views/project.ts";
import { promisesPage } from "./views/promises.ts";
import { dayOf, empty } from "./widgets.ts";

interface Section {
  readonly name: string;
  readonly label: string;
  readonly shape: IconName;
  readonly page: (route: Route) => Child;
}

const AGENTS: Section = { name: "agents", label: "Agents", shape: "terminal", page: agentsPage };

const SECTIONS: readonly Section[] = [
  { name: "", label: "Overview", shape: "grid", page: overviewPage },
  { name: "specs", label: "Living specs", shape: "book", page: (route) => promisesPage("specs", route) },
  { name: "contracts", label: "Contracts", shape: "hollow", page: (route) => promisesPage("contracts", route) },
  ...(boot.exported ? [] : [AGENTS]),
];

const LISTED_PROJECTS = 40;
const TROUBLES = ["failed", "drifted", "violated", "error"];

export function shell(route: Route): Element {
  const [name = ""] = route.path;
  const page = name === "project" ? projectPage : SECTIONS.find((section) => section.name === name)?.page;
  const content =
    store.parts.size === 0 ? empty("Reading the repo…") : (page?.(route) ?? empty("There is no such page."));
  return h(
    "div",
    { id: "app" },
    sidebar(route),
    h("main", { tabindex: -1, "data-key": route.path.slice(0, 2).join("/") }, content),
  );
}

function sidebar({ path: [name = "", slug] }: Route): Element {
  const sections = SECTIONS.map((section) =>
    h(
      "a",
      { href: href([section.name]), "aria-current": section.name === name && "page" },
      icon(section.shape),
      section.label,
      troubles(section.name),
    ),
  );
  const all = projects();
  const listed = all.filter((project, index) => index < LISTED_PROJECTS || project.slug === slug);
  const links = listed.map((project) =>
    h(
      "a",
      { href: projectHref(project.slug), "aria-current": name === "project" && project.slug === slug && "page" },
      glyph(project.errors.length > 0 ? "error" : project.status),
      h("span.clip", { title: project.name }, project.name),
      project.waiting.length > 0 && h("span.tally", { title: "Waiting on a person" }, project.waiting.length),
    ),
  );
  const button = (action: string, shape: IconName, label: string): Element =>
    h("button.tool", { "data-action": action, "aria-label": label, title: label }, icon(shape));
  return h(
    "aside.sidebar",
    {},
    h("a.brand", { href: href([]) }, h("span.logo", {}, icon("check")), h("span.clip", {}, repo().name)),
    h("button.find", { "data-action": "search" }, icon("search"), h("span", {}, "Search"), h("kbd", {}, "/")),
    h("nav.sections", { "aria-label": "Sections" }, sections),
    h(
      "nav.projects",
      { "aria-label": "Projects" },
      all.length > 0 && h("h2.label", {}, "Projects"),
      links,
      all.length > listed.length && h("a", { href: href([]) }, `All ${all.length} projects`),
    ),
    h(
      "footer",
      {},
      h("span.link-state", { role: "status" }, linkState()),
      button("help", "keys", "Keys"),
      button("theme", "contrast", "Switch between light and dark"),
    ),
  );
}

function troubles(section: string): Child {
  const groups = section === "specs" || section === "contracts" ? groupsOf(section) : [];
  const items = groups.flatMap(({ items }) =>
    items.filter(({ marks }) => marks.some((mark) => TROUBLES.includes(mark))),
  );
  const amount = items.length + groups.flatMap(({ errors }) => errors).length;
  return amount > 0 && h("span.tally", { title: "Failing or drifted" }, amount);
}

function linkState(): Element {
  if (boot.exported) return badge("archived", dayOf(boot.exported.at));
  if (!store.connected) return store.parts.size === 0 ? badge("pending", "connecting") : badge("error", "disconnected");
  return boot.watch ? badge("idle", "live") : badge("stopped", "not watching");
}
