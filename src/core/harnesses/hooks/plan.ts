import { loadWorkspace } from "../../workspace/workspace.ts";
import type { Places, Scope } from "../places.ts";
import type { Step } from "../step.ts";
import { namedTargets } from "../targets.ts";
import { planGitHook, planGitHookRemoval } from "./git-hooks.ts";
import { HOOKED_HARNESSES, planHookInstall, planHookUninstall } from "./harness-hooks.ts";
import { planMergeDriver, planMergeDriverRemoval } from "./merge-driver.ts";
import { repositoryAt, requireRepository } from "./repository.ts";
import { EDITED, RESEED } from "./wiring.ts";

/** The flags of `hook install` and `hook uninstall`. */
export interface HookChoice {
  /** `NAME[:SCOPE]` words. */
  readonly harnesses: readonly string[];
  readonly scope: Scope;
  readonly contracts?: boolean;
  readonly git?: boolean;
  readonly commitMsg?: boolean;
}

export function planHooks(choice: HookChoice, places: Places): Step[] {
  const { harnesses, scope, contracts, git, commitMsg } = choice;
  const gitOnly = (git || commitMsg) && !contracts && harnesses.length === 0;
  const targets = gitOnly ? [] : namedTargets(harnesses.length > 0 ? harnesses : ["claude-code"], scope);
  const steps = targets.map((target) => planHookInstall(target, [contracts ? EDITED : RESEED], places));
  if (!git && !commitMsg) return steps;

  const repository = requireRepository(places.project);
  if (git) steps.push(...planMergeDriver(loadWorkspace(places.project), repository));
  if (git && contracts) steps.push(planGitHook("pre-commit", repository));
  if (commitMsg) steps.push(planGitHook("commit-msg", repository));
  return steps;
}

/** Each flag removes all that it could have had a part in installing, and no flag removes everything. */
export function planHookRemoval(choice: HookChoice, places: Places): Step[] {
  const { harnesses, scope, contracts, git, commitMsg } = choice;
  const named = harnesses.length > 0;
  const everything = !named && !contracts && !git && !commitMsg;
  const words = named ? harnesses : everything || contracts ? HOOKED_HARNESSES.map(({ name }) => name) : [];
  const wirings = contracts ? [EDITED] : [RESEED, EDITED];
  const steps = namedTargets(words, scope).map((target) => planHookUninstall(target, wirings, places));

  const repository = repositoryAt(places.project);
  if (!repository) return steps;
  const implied = !named && scope === "project";
  const allHooks = git || (implied && (everything || contracts));
  if (git || (implied && everything)) steps.push(...planMergeDriverRemoval(repository));
  if (allHooks) steps.push(planGitHookRemoval("pre-commit", repository));
  if (allHooks || commitMsg) steps.push(planGitHookRemoval("commit-msg", repository));
  return steps;
}
