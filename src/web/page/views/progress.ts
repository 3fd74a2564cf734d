import type { ProjectView } from "../../model.ts";
import { h } from "../dom.ts";
import { icon } from "../icons.ts";
import { badge, labelOf } from "../marks.ts";
import { tasksOf } from "../scene.ts";
import { count, meter } from "../widgets.ts";

const PHASES = ["brainstorm", "spec", "plan", "execute"];
const UNDER_WAY = ["in_progress", "blocked"];

export function phaseSteps({ phase, status }: ProjectView): Element {
  const at = status === "complete" || status === "archived" ? PHASES.length : PHASES.indexOf(phase);
  const steps = PHASES.map((name, index) =>
    h("li", { class: index < at && "past", "aria-current": index === at && "step" }, index < at && icon("check"), name),
  );
  return h("ol.phases", { "aria-label": "Phase" }, steps);
}

export function totalsOf(projects: readonly ProjectView[]): { tasks: number; done: number; proven: number } {
  const tasks = projects.flatMap(tasksOf);
  const done = tasks.filter(({ state }) => state === "done").length;
  return { tasks: tasks.length, done, proven: projects.reduce((sum, { proofs }) => sum + (proofs.proven ?? 0), 0) };
}

function sharesOf(project: ProjectView, states: readonly string[]): (readonly [string, number])[] {
  const tasks = tasksOf(project);
  return states.map((wanted) => [wanted, tasks.filter(({ state }) => state === wanted).length] as const);
}

export function taskMeter(project: ProjectView): Element {
  return meter(sharesOf(project, ["done", ...UNDER_WAY]), tasksOf(project).length);
}

/** The proof of what is done, and in words what the meter's other colours stand for. */
export function standingBadges(project: ProjectView): Element[] {
  return [...Object.entries(project.proofs), ...sharesOf(project, UNDER_WAY)].flatMap(([mark, amount]) =>
    amount > 0 ? badge(mark, `${count(amount)} ${labelOf(mark)}`) : [],
  );
}
