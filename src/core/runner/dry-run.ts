import { attempt, SpecfloError } from "../errors.ts";
import { openProject, type Target } from "../projects/catalog.ts";
import { ProjectDraft } from "../projects/draft.ts";
import { findActiveTask } from "../projects/lookup.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { scheduleOf } from "../projects/schedule.ts";
import { moveTask, reopenTask } from "../projects/task-state.ts";
import { commandsOf } from "../proof/proof-state.ts";
import { requireOpen } from "../workflow/change.ts";
import { nextStep } from "../workflow/next-step.ts";
import { requireSoundPlan } from "./carry-on.ts";
import { MAIN, mainCheckout, requireBranch, requireClean } from "./checkout/checkout.ts";
import { readMarker } from "./checkout/marker.ts";
import { isInHand } from "./checkout/recover.ts";
import { worktreeNames } from "./checkout/worktrees.ts";
import type { RunOptions } from "./options.ts";
import { requireHarnesses, showRouting } from "./preflight.ts";
import { isRunning, runActive } from "./run-lock.ts";
import { stopIfHalted } from "./run-state.ts";
import { invocationOf } from "./steps/agent-step.ts";
import { candidates, hasNothingToRun, namedTask } from "./steps/build-tasks.ts";
import { builderPrompt, coachPrompt } from "./steps/prompts.ts";
import { requireAnIdea, writingWanted } from "./steps/write-phase.ts";
import { Stop } from "./stop.ts";

export interface Preview {
  readonly project: string;
  readonly phase: string;
  readonly autonomy: string;
  readonly next_step: string;
  readonly commands: readonly { role: string; argv: readonly string[]; env: Readonly<Record<string, string>> }[];
  /** In the order that one job would take them, if each were proven. */
  readonly tasks: readonly { id: string; text: string; checks: readonly string[] }[];
  readonly left_out: readonly string[];
  readonly prompt: string | null;
  /** The last run was killed, and this one would first set aside what it left. */
  readonly recovers: boolean;
  /** Why the run would not start. */
  readonly obstacles: readonly string[];
}

/** Plays the plan through on a draft that is never written, as far as the run's passes would reach. */
function buildOrder(files: ProjectFiles, { task: only, once, maxPasses }: RunOptions): Task[] {
  if (files.project.phase !== "execute") return [];
  if (only !== undefined) return [namedTask(files, only)].filter((task) => !hasNothingToRun(files, task));
  const draft = new ProjectDraft(files.workspace, files.slug);
  const order: Task[] = [];
  for (const task of draft.requirePlan().tasks.filter(isInHand)) reopenTask(draft, findActiveTask(draft, task.id));
  while (order.length < (once ? 1 : (maxPasses ?? files.workspace.config.auto_max_passes))) {
    const task = candidates(draft).find((each) => !hasNothingToRun(draft, each));
    if (!task) break;
    order.push(task);
    moveTask(draft, task, "done", {}, {});
  }
  return order;
}

function obstacle(check: () => unknown): string[] {
  try {
    const refusal = attempt(check);
    return refusal instanceof SpecfloError ? [refusal.message] : [];
  } catch (error) {
    if (error instanceof Stop) return [error.message];
    throw error;
  }
}

/** What a run would do. It starts nothing and writes nothing. */
export function previewRun(target: Target, options: RunOptions): Preview {
  const files = openProject(target);
  requireOpen(files.project);
  const { phase } = files.project;
  const { root } = files.workspace;
  const killed = !isRunning(root) && [MAIN, ...worktreeNames({ dir: root })].some((name) => readMarker(root, name));
  const routing = showRouting(files, options);
  const order = buildOrder(files, options);
  const wanted = phase !== "execute" && writingWanted(files, phase);
  const checkTree = (): void => {
    const main = mainCheckout(files);
    requireBranch(files, main);
    if (isRunning(root)) throw runActive(root);
    if (!killed) requireClean(main);
  };
  const checkProject = (): void => {
    if (phase === "execute" && !killed) requireSoundPlan(files);
    if (wanted) requireAnIdea(files);
  };
  const open = phase === "execute" && !scheduleOf(files.requirePlan()).allDone ? files.requirePlan().tasks : [];
  return {
    project: files.slug,
    phase,
    autonomy: options.autonomy,
    next_step: nextStep(files).text,
    commands: routing.roles.flatMap((role) =>
      routing.routes[role].flatMap((choice) => {
        if (choice.harness === "pool") return [];
        const { argv, env = {} } = invocationOf(choice, options, options.budgetUsd ?? null);
        return { role, argv, env };
      }),
    ),
    tasks: order.map((task) => ({
      id: task.id,
      text: task.text,
      checks: commandsOf(task, files.workspace.config.test_command),
    })),
    left_out: open.flatMap(({ id, progress }) =>
      progress === "done" || order.some((task) => task.id === id) ? [] : id,
    ),
    prompt: wanted ? coachPrompt(files, phase, wanted) : order[0] ? builderPrompt(files, order[0], null) : null,
    recovers: killed,
    obstacles: [() => stopIfHalted(files), checkTree, checkProject, () => requireHarnesses(routing)].flatMap(obstacle),
  };
}
