import { attempt, SpecfloError } from "../errors.ts";
import { listProjects, resolveSlug, type Target } from "../projects/catalog.ts";
import { claimOf, filesOf, heldTasks } from "../projects/claims.ts";
import { ProjectDraft } from "../projects/draft.ts";
import { DEFAULT_PRIORITY } from "../projects/project.ts";
import { startTask } from "../projects/task-state.ts";
import { currentBranch } from "../workspace/git.ts";
import { loadWorkspace, type Workspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { conclude } from "./change.ts";
import { type Idle, nextStep, type Step, step } from "./next-step.ts";

export interface PickOptions {
  readonly worker: string | null;
  readonly allProjects: boolean;
  readonly allBranches: boolean;
  /** The checkout whose branch counts. */
  readonly cwd: () => string;
}

export interface Picked {
  /** Null when there is no project to speak of. */
  readonly files: ProjectDraft | null;
  readonly step: Step;
  readonly notes: readonly string[];
}

/** The best step for a worker, in one project or across the repo. It writes nothing. */
export function pickWork(target: Target, options: PickOptions): Picked {
  const { workspace } = target;
  if (!options.allProjects && (target.name ?? workspace.config.active_project) === null) {
    const text =
      'No project is active. Run `specflo new "NAME"` for a feature, or `specflo quick "TITLE" --check CMD` for a small fix.';
    return { files: null, step: step("none", text, { reason: "no-project" }), notes: [] };
  }
  const notes: string[] = [];
  const projects = options.allProjects
    ? openProjects(workspace, notes)
    : [new ProjectDraft(workspace, resolveSlug(target))];
  const bound = !options.allBranches && projects.some(({ project }) => project.branch !== null);
  const branch = bound ? currentBranch(options.cwd()) : null;
  const elsewhere = ({ project }: ProjectDraft): boolean =>
    bound && project.status === "active" && (project.branch ?? branch) !== branch;
  const heldElsewhere = projects.flatMap((files) =>
    options.allProjects && !elsewhere(files) && files.project.phase === "execute" && files.plan
      ? heldTasks(files.plan, files.now).flatMap(filesOf)
      : [],
  );

  let best: { files: ProjectDraft; step: Step; rank: number } | undefined;
  for (const files of projects) {
    const away = `${files.slug} belongs on the branch ${files.project.branch}. Switch to it, or pass --all-branches.`;
    const found = elsewhere(files)
      ? step("none", away, { reason: "other-branch" })
      : nextStep(files, { name: options.worker, heldElsewhere }, files.now);
    const rank = rankOf(files, found);
    if (!best || rank < best.rank) best = { files, step: found, rank };
  }
  const nothing = step("none", 'No project has work left. `specflo new "NAME"` starts one.', { reason: "complete" });
  return { files: best?.files ?? null, step: best?.step ?? nothing, notes };
}

function openProjects(workspace: Workspace, notes: string[]): ProjectDraft[] {
  const { projects, broken } = listProjects(workspace);
  notes.push(...broken.map(({ error }) => error.message));
  return projects.flatMap(({ slug, status, phase }) => {
    if (status !== "active") return [];
    const files = new ProjectDraft(workspace, slug);
    const fault = phase === "execute" ? attempt(() => files.plan) : null;
    if (fault instanceof SpecfloError) notes.push(fault.message);
    return fault instanceof SpecfloError ? [] : [files];
  });
}

const IDLE_ORDER: readonly (Idle | null)[] = [null, "waiting-on-review", "claimed", "blocked", "other-branch"];

/** Lowest first: a task already in hand, ready tasks by project and then task priority, other steps, then idle projects. */
function rankOf(files: ProjectDraft, { task, reason }: Step): number {
  const inHand = task?.progress === "in_progress" && !claimOf(task, files.now)?.lapsed;
  const tier = inHand ? 0 : task ? 1 : 2 + IDLE_ORDER.indexOf(reason);
  return tier * 100 + (files.project.priority ?? DEFAULT_PRIORITY) * 10 + (task?.priority ?? DEFAULT_PRIORITY);
}

/** Picks a task and starts it under one lock. A worker that already holds one gets that one back. */
export function claimWork(target: Target, options: PickOptions & { readonly worker: string }): Picked {
  const { root } = target.workspace;
  return transact(root, () => {
    const pick = pickWork({ ...target, workspace: loadWorkspace(root) }, options);
    const { files, step: found } = pick;
    if (!files || !found.task) return { edits: [], result: pick };
    startTask(files, found.task, { by: options.worker });
    return {
      edits: conclude(files, null).edits,
      result: { ...pick, step: nextStep(files, { name: options.worker }, files.now) },
    };
  });
}
