import type { ProjectView } from "../../model.ts";
import { h } from "../dom.ts";
import { icon } from "../icons.ts";
import { badge, labelOf } from "../marks.ts";
import { tasksOf } from "../scene.ts";
import { count, meter } from "../widgets.ts";

const PHASES = ["brainstorm", "spec", "plan", "execute"];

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

export function taskMeter(project: ProjectView): Element {
  const tasks = tasksOf(project);
  const shares = ["done", "in_progress", "blocked"].map(
    (wanted) => [wanted, tasks.filter(({ state }) => state === wanted).length] as const,
  );
  return meter(shares, tasks.length);
}

export function proofBadges({ proofs }: ProjectView): Element[] {
  return Object.entries(proofs).flatMap(([proof, amount]) =>
    amount > 0 ? badge(proof, `${count(amount)} ${labelOf(proof)}`) : [],
  );
}
