import { existsSync } from "node:fs";
import { join } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { updateConfig } from "../workspace/config-edit.ts";
import { initWorkspace } from "../workspace/init.ts";
import { CONFIG_FILE, loadWorkspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { extensionFolder, PI, planExtensionInstall } from "./extension-install.ts";
import { hookFile, isWired, planHookInstall } from "./hooks/harness-hooks.ts";
import { RESEED } from "./hooks/wiring.ts";
import { memoryFilesFor, planNote } from "./memory-note.ts";
import { type Places, physicalPath } from "./places.ts";
import { planSkills, type SkillStep } from "./skills/plan.ts";
import type { Step } from "./step.ts";
import type { Harness } from "./table.ts";
import { hasSkillScope, type Target } from "./targets.ts";
import { guessTestCommand } from "./test-command.ts";

export interface SetupPlan {
  readonly config: Step;
  readonly skills: readonly SkillStep[];
  /** Hooks, the extension and notes. */
  readonly wiring: readonly Step[];
}

export function planSetup(targets: readonly Target[], places: Places): SetupPlan {
  const root = places.project;
  const path = join(root, CONFIG_FILE);
  if (!existsSync(path) && physicalPath(root) === physicalPath(places.home)) {
    const cause = "This is your home folder, and every repo below it would take it for its specflo root.";
    throw new SpecfloError("home-folder", `${cause} Run \`specflo setup\` at the top of a repo.`);
  }
  const harnesses = [...new Set(targets.map(({ harness }) => harness))];
  const withSkills = targets.map((target): Target => (hasSkillScope(target) ? target : { ...target, scope: "user" }));
  const extensions = targets.filter(({ harness }) => harness === PI).map(({ scope }) => extensionFolder(scope, places));
  return {
    config: existsSync(path)
      ? { subject: "config", path, outcome: "current" }
      : { subject: "config", path, outcome: "installed", apply: () => initWorkspace(root) },
    skills: planSkills("setup", withSkills, places, false),
    wiring: [
      ...harnesses.filter(({ hooks }) => hooks).map((harness) => planSessionHook(harness, places)),
      ...extensions.map((folder) => planExtensionInstall(folder, false)),
      ...memoryFilesFor(harnesses, root).map((file) => orFailed("note", file, () => planNote(file, root))),
    ],
  };
}

/** Null when `test_command` is set already, or no test runner shows. */
export function proposedTestCommand(root: string): string | null {
  return loadWorkspace(root).config.test_command === null ? guessTestCommand(root) : null;
}

export function planTestCommand(root: string, test_command: string): Step {
  const apply = (): void =>
    transact(root, () => ({ edits: updateConfig(loadWorkspace(root), { test_command }).edits, result: undefined }));
  return { subject: `test_command: ${test_command}`, path: join(root, CONFIG_FILE), outcome: "installed", apply };
}

/** Into the repo, unless the user's own settings run the hook everywhere. */
function planSessionHook(harness: Harness, places: Places): Step {
  const everywhere = attempt(() => isWired({ harness, scope: "user" }, RESEED, places)) === true;
  const target: Target = { harness, scope: everywhere ? "user" : "project" };
  const subject = `${harness.name} ${RESEED.subject}`;
  return orFailed(subject, hookFile(target, places), () => planHookInstall(target, [RESEED], places));
}

/** One file that cannot be read does not hold up the rest. */
function orFailed(subject: string, path: string, plan: () => Step): Step {
  const step = attempt(plan);
  return step instanceof SpecfloError ? { subject, path, outcome: "failed", note: step.message } : step;
}
