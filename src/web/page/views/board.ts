import type { EntryView, MilestoneView, TaskState } from "../../model.ts";
import { type Child, h } from "../dom.ts";
import { badge, glyph, labelOf } from "../marks.ts";
import { codeSpans } from "../rich.ts";
import type { Scene } from "../scene.ts";
import { count, empty, meter, paged } from "../widgets.ts";

const COLUMNS: readonly TaskState[] = ["pending", "ready", "in_progress", "blocked", "done"];

const allDone = (tasks: readonly EntryView[] = []): boolean => tasks.every(({ state }) => state === "done");

/** A column for each state, and a lane for each milestone. Finished ones come last, and need no columns. */
export function boardTab(scene: Scene): Child {
  const { tasks, project, route, picked } = scene;
  if (tasks.length === 0) return noTasks(scene);
  const known = new Map(project.milestones.map((milestone) => [milestone.id, milestone]));
  const members = Map.groupBy(tasks, ({ milestone }) => known.get(milestone ?? ""));
  const all = [...project.milestones, undefined]
    .filter((milestone) => members.has(milestone))
    .sort((a, b) => Number(allDone(members.get(a))) - Number(allDone(members.get(b))));
  const [first, more] = paged(route, "lanes", all, 12);
  const lanes = all.filter(
    (milestone) => first.includes(milestone) || (picked && members.get(milestone)?.includes(picked)),
  );
  const heads = COLUMNS.map((state) =>
    h(
      "h2",
      {},
      glyph(state),
      labelOf(state),
      h("span.remark", {}, count(tasks.filter((task) => task.state === state).length)),
    ),
  );
  const drawn = (finished: boolean): Element[] =>
    lanes
      .filter((milestone) => allDone(members.get(milestone)) === finished)
      .map((milestone) => lane(scene, milestone, members.get(milestone) ?? [], all.length > 1 ? 6 : 30));
  const [open, finished] = [drawn(false), drawn(true)];
  return h(
    "div.board",
    {},
    open.length > 0 && h("div", { "data-key": "open" }, h("div.columns.heads", {}, heads), open),
    finished.length > 0 && h("div", { "data-key": "finished" }, h("h2.label.finished-head", {}, "Finished"), finished),
    more,
  );
}

export function noTasks({ project }: Scene): Child {
  return project.errors.length === 0 && empty("No task yet. `specflo task add` adds one to the plan.");
}

function lane(scene: Scene, milestone: MilestoneView | undefined, tasks: readonly EntryView[], size: number): Element {
  const { route, picked, project } = scene;
  const name = milestone?.id ?? "rest";
  const finished = allDone(tasks);
  const cells = (finished ? ["done"] : COLUMNS).map((state) => {
    const all = tasks.filter((task) => task.state === state);
    const [shown, more] = paged(route, `${name}.${state}`, all, finished ? size + 3 : size);
    if (picked && all.includes(picked) && !shown.includes(picked)) shown.push(picked);
    return h(
      "div.cell",
      { class: finished && "finished", "data-state": state, role: "group", "aria-label": labelOf(state) },
      shown.map((task) => card(scene, task)),
      more,
    );
  });
  const title = milestone
    ? h(
        "a.lane-head",
        scene.pickable(milestone.id),
        h("span.id", {}, milestone.id),
        h("strong.clip", {}, milestone.title),
        meter([["done", milestone.done]], milestone.total),
        h("span.remark", {}, `${milestone.done}/${milestone.total}`),
      )
    : project.milestones.length > 0 && h("div.lane-head", {}, h("strong", {}, "No milestone"));
  return h("section.lane", { "data-key": name }, title, finished ? cells : h("div.columns", {}, cells));
}

function card(scene: Scene, { id, title, state = "pending", proof, note, checks }: EntryView): Element {
  const failing = state !== "done" && checks.some(({ result }) => result === "failed");
  return h(
    "a.card",
    scene.pickable(id),
    h(
      "span.row",
      {},
      glyph(state),
      h("span.id.grow", {}, id),
      scene.critical.has(id) && glyph("critical"),
      proof && badge(proof),
      failing && badge("failed", "red"),
    ),
    h("span.title", {}, codeSpans(title)),
    note && h("span.remark.title", {}, note),
  );
}
