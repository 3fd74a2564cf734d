import type { Places } from "../../core/harnesses/places.ts";
import type { SkillStep } from "../../core/harnesses/skills/plan.ts";
import type { Step } from "../../core/harnesses/step.ts";
import { columns } from "../columns.ts";
import type { Report } from "../command.ts";
import { shortPath } from "./short-path.ts";

const WOULD: Partial<Record<Step["outcome"], string>> = {
  installed: "would install",
  updated: "would update",
  removed: "would remove",
};

const isSkillStep = (step: Step): step is SkillStep => "shelf" in step;

/** Applies the steps, unless it is a dry run, and reports them. Exit 1 if one failed. */
export function carryOut(
  steps: readonly Step[],
  places: Places,
  dryRun = false,
): Report & { json: object; text: string } {
  if (!dryRun) for (const step of steps) step.apply?.();
  const notesOf = (failed: boolean): string[] => [
    ...new Set(steps.flatMap(({ outcome, note }) => (note && (outcome === "failed") === failed ? [note] : []))),
  ];
  const rows = [...Map.groupBy(steps, rowKey).values()].map((group) => rowOf(group, places, dryRun));
  return {
    json: { changed: steps.some(({ apply }) => apply), dry_run: dryRun, steps: steps.map(jsonOf) },
    text: columns(rows),
    problems: notesOf(true).map((note) => `error: ${note}`),
    notes: notesOf(false),
    exitCode: steps.some(({ outcome }) => outcome === "failed") ? 1 : 0,
  };
}

/** The skills of one folder that met the same end share a row. */
function rowKey(step: Step, index: number): string | number {
  return isSkillStep(step) ? `${step.shelf.folder}\0${step.outcome}` : index;
}

function rowOf(group: readonly Step[], places: Places, dryRun: boolean): string[] {
  const step = group[0] as Step;
  const outcome = (dryRun && WOULD[step.outcome]) || step.outcome;
  if (!isSkillStep(step)) return [outcome, shortPath(step.path, places), step.subject];
  const { folder, harnesses, copies } = step.shelf;
  const whole = group.length === copies.length || (step.outcome === "current" && group.length > 1);
  const skills = whole ? `${group.length} skills` : group.map(({ subject }) => subject).join(", ");
  return [outcome, shortPath(folder, places), `${skills} for ${harnesses.map(({ name }) => name).join(", ")}`];
}

function jsonOf(step: Step): object {
  const { subject, path, outcome, note = null } = step;
  const shelf = isSkillStep(step) && {
    scope: step.shelf.scope,
    harnesses: step.shelf.harnesses.map(({ name }) => name),
  };
  return { subject, path, outcome, note, ...shelf };
}
