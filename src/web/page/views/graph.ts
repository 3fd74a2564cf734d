import { reachable } from "../../../core/projects/graph.ts";
import type { EntryView } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge, glyph, labelOf } from "../marks.ts";
import { codeSpans } from "../rich.ts";
import type { Scene } from "../scene.ts";
import { chips, count, empty } from "../widgets.ts";
import { noTasks } from "./board.ts";
import { type Edge, layOut, NODE } from "./graph-layout.ts";

/** Past these, a layout takes long and cannot be read. */
const MOST_NODES = 80;
const MOST_EDGES = 240;
const ZOOMS = [40, 70, 100];

/** Scrolls a graph that has just appeared, and not the page, to the picked task or to where the work stands. */
export function centreGraph(): void {
  const graph = document.querySelector(".graph");
  const node = graph?.querySelector("[data-centre]");
  if (!graph || !node) return;
  const [frame, box] = [graph.getBoundingClientRect(), node.getBoundingClientRect()];
  graph.scrollBy(box.x - frame.x - (frame.width - box.width) / 2, box.y - frame.y - (frame.height - box.height) / 2);
}

export function graphTab(scene: Scene): Child {
  const { tasks, route, project } = scene;
  if (tasks.length === 0) return noTasks(scene);
  const scope = route.query.get("scope");
  const inScope = tasks.filter(
    ({ state, milestone }) => scope === null || (scope === "open" ? state !== "done" : milestone === scope),
  );
  const shown = nearest(scene, inScope);
  const scopes = project.milestones.map(({ id, title }) => [id, h("span", { title }, id)] as const);
  const path = project.critical_path;
  return [
    h(
      "div.toolbar",
      {},
      chips(route, "scope", [[null, "All"], ["open", "Not done"], ...scopes]),
      h(
        "span.badges",
        {},
        chips(
          route,
          "zoom",
          ZOOMS.map((zoom) => [zoom === 100 ? null : String(zoom), `${zoom}%`]),
        ),
        badge("ready", `${count(tasks.filter(({ state }) => state === "ready").length)} ready`),
        path.length > 0 &&
          badge("critical", `critical path: ${count(path.length)} tasks, ${path[0]} to ${path.at(-1)}`),
      ),
    ),
    shown.length < inScope.length &&
      h(
        "p.remark.cut",
        {},
        `The ${shown.length} of ${count(inScope.length)} tasks nearest to ${centreOf(scene, inScope)}. Pick a task to move there.`,
      ),
    shown.length > 0 ? drawing(scene, shown) : empty("No task is in this scope."),
  ];
}

function centreOf({ picked, project }: Scene, tasks: readonly EntryView[]): string {
  const wanted = [picked?.id, project.critical_path[0]].find((id) => tasks.some((task) => task.id === id));
  return wanted ?? (tasks.find(({ state }) => state !== "done") ?? tasks[0])?.id ?? "";
}

/** As many tasks as can be drawn, by their distance from the picked one or from where the work stands. */
function nearest(scene: Scene, tasks: readonly EntryView[]): EntryView[] {
  const byId = new Map(tasks.map((task) => [task.id, task]));
  const neighbours = new Map(
    tasks.map(({ id, depends_on, dependents }) => [
      id,
      [...dependents, ...depends_on].filter((other) => byId.has(other)),
    ]),
  );
  const centre = centreOf(scene, tasks);
  const kept = new Set<string>();
  let edges = 0;
  for (const id of new Set([centre, ...reachable(neighbours, [centre]), ...byId.keys()])) {
    edges += neighbours.get(id)?.filter((other) => kept.has(other)).length ?? 0;
    if (kept.size === MOST_NODES || edges > MOST_EDGES) break;
    kept.add(id);
  }
  return tasks.filter(({ id }) => kept.has(id));
}

function drawing(scene: Scene, tasks: readonly EntryView[]): Element {
  const { project, picked, critical } = scene;
  const ids = new Set(tasks.map(({ id }) => id));
  const edges = tasks.flatMap(({ id, depends_on }) =>
    depends_on.flatMap((from): Edge[] => (ids.has(from) && from !== id ? [[from, id]] : [])),
  );
  const { width, height, corners, paths } = layOut([...ids], edges);
  const after = new Map(project.critical_path.map((id, index) => [id, project.critical_path[index + 1]]));
  const lines = edges.map(([from, to], index) => {
    const kind = after.get(from) === to ? "critical" : from === picked?.id || to === picked?.id ? "near" : null;
    return h("path.edge", { class: kind, d: paths[index], "marker-end": "url(#arrow)" });
  });
  const arrow = h(
    "marker",
    {
      id: "arrow",
      viewBox: "0 0 8 8",
      refX: 7,
      refY: 4,
      markerWidth: 8,
      markerHeight: 8,
      markerUnits: "userSpaceOnUse",
      orient: "auto",
    },
    h("path", { d: "M0 .5L8 4L0 7.5z" }),
  );
  const centre = centreOf(scene, tasks);
  const nodes = tasks.map(({ id, title, state = "pending", proof }) => {
    const { x, y } = corners.get(id) ?? { x: 0, y: 0 };
    const style = `left: ${x}px; top: ${y}px; width: ${NODE.width}px; height: ${NODE.height}px`;
    return h(
      "a.card.node",
      {
        ...scene.pickable(id),
        style,
        title,
        "data-centre": id === centre,
        "data-state": state,
        class: critical.has(id) && "critical",
      },
      h(
        "span.row",
        {},
        glyph(state),
        h("span.id.grow", {}, id),
        h("span.remark", {}, labelOf(proof ?? state)),
        critical.has(id) && glyph("critical"),
      ),
      h("span.title", {}, codeSpans(title)),
    );
  });
  const zoom = ZOOMS.find((known) => String(known) === scene.route.query.get("zoom")) ?? 100;
  const canvas = h("svg", { width, height, "aria-hidden": true }, h("defs", {}, arrow), lines);
  return h(
    "div.graph",
    { "data-key": "graph" },
    h("div.canvas", { style: `width: ${width}px; height: ${height}px; zoom: ${zoom}%` }, canvas, nodes),
  );
}
