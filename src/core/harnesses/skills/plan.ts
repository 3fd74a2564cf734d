import { VERSION } from "../../version.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { type Places, physicalPath } from "../places.ts";
import { type Outcome, removeFile, type Step, withBackup } from "../step.ts";
import { skillFolders } from "../table.ts";
import { foundHarnesses, type Target } from "../targets.ts";
import { type Condition, type SkillCopy, skillFile } from "./inspect.ts";
import { type Shelf, shelvesFor } from "./shelves.ts";
import { skillsCommand } from "./stale.ts";
import { stamped } from "./stamp.ts";

export type Verb = "install" | "update" | "uninstall" | "setup";

/** The copies that each verb changes, and those that it changes only with `--force`. */
const REACH: Readonly<Record<Verb, { always: readonly Condition[]; forced: readonly Condition[] }>> = {
  install: { always: ["absent"], forced: ["stale", "newer", "python", "edited", "unstamped"] },
  update: { always: ["stale"], forced: ["newer", "python", "edited", "unstamped"] },
  setup: { always: ["absent", "stale"], forced: [] },
  uninstall: { always: ["current", "newer", "stale"], forced: ["python", "edited"] },
};

const WHY_KEPT: Readonly<Record<Exclude<Condition, "absent" | "current">, string>> = {
  stale: "is behind this specflo",
  newer: "comes from a later specflo",
  python: "was stamped by the Python specflo, and may hold edits",
  edited: "has been edited",
  linked: "is a symlink, and is never touched",
  unstamped: "has no stamp of specflo's",
};

export interface SkillStep extends Step {
  readonly shelf: Shelf;
}

export function planSkills(verb: Verb, targets: readonly Target[], places: Places, force: boolean): SkillStep[] {
  return shelvesFor(targets, places).flatMap((shelf) => {
    const owner = verb === "uninstall" ? otherOwner(shelf, places) : null;
    const note = `${owner} reads that folder too. Add --harness ${owner} to remove the skills for both.`;
    return shelf.copies.map((copy) => {
      const step = planCopy(verb, copy, shelf, force);
      return owner && step.apply ? { ...outcomeOf(copy, "kept"), note, shelf } : { ...step, shelf };
    });
  });
}

function planCopy(verb: Verb, copy: SkillCopy, shelf: Shelf, force: boolean): Step {
  const { condition, path, skill } = copy;
  const { always, forced } = REACH[verb];
  if (always.includes(condition) || (force && forced.includes(condition))) {
    const file = skillFile(path);
    const write = (): void => replaceFile(file, stamped(skill.text, VERSION), { durable: condition !== "absent" });
    const step: Step =
      verb === "uninstall"
        ? { ...outcomeOf(copy, "removed"), apply: () => removeFile(file) }
        : { ...outcomeOf(copy, condition === "absent" ? "installed" : "updated"), apply: write };
    return ["python", "edited", "unstamped"].includes(condition) ? withBackup(step, path) : step;
  }
  if (condition === "absent" || condition === "current") return outcomeOf(copy, condition);
  return {
    ...outcomeOf(copy, "kept"),
    note: `A kept skill ${WHY_KEPT[condition]}.${wayOut(verb, condition, shelf)}`,
  };
}

function outcomeOf({ skill, path }: SkillCopy, outcome: Outcome): Step {
  return { subject: skill.name, path, outcome };
}

function wayOut(verb: Verb, condition: Condition, { scope }: Shelf): string {
  const remedy = verb === "uninstall" ? verb : "update";
  const { always, forced } = REACH[remedy];
  if (!always.includes(condition) && !forced.includes(condition)) return "";
  const command = skillsCommand(remedy, scope, forced.includes(condition));
  return ` \`${command}\` ${remedy === "update" ? "replaces" : "removes"} it.`;
}

/** A harness that was not named and whose preferred folder this is. */
function otherOwner({ folder, scope, harnesses }: Shelf, places: Places): string | null {
  const owners = foundHarnesses(places).filter((harness) => {
    const [preferred] = skillFolders(harness, scope, places);
    return preferred !== undefined && physicalPath(preferred) === physicalPath(folder);
  });
  return owners.find((owner) => !harnesses.includes(owner))?.name ?? null;
}
