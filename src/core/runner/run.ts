import { delimiter, dirname, join } from "node:path";
import { messageOf, SpecfloError } from "../errors.ts";
import { requireSoundLinks } from "../merging/stale-links.ts";
import { openProject, type Target } from "../projects/catalog.ts";
import { AUTO_STATE_FILE } from "../workflow/auto-state.ts";
import { endChildrenIfKilled } from "../workspace/child-process.ts";
import { headCommit } from "../workspace/git.ts";
import { loadWorkspace } from "../workspace/workspace.ts";
import { ensureLine, transact } from "../workspace/writer.ts";
import { carryOn } from "./carry-on.ts";
import { mainCheckout, requireBranch, requireClean } from "./checkout/checkout.ts";
import { recover } from "./checkout/recover.ts";
import { confirmModels } from "./confirm-models.ts";
import type { RunOptions } from "./options.ts";
import { requireHarnesses, showRouting } from "./preflight.ts";
import { writeReport } from "./report/write.ts";
import { type RunLock, takeRunLock } from "./run-lock.ts";
import { interrupted, Run, stopIfHalted } from "./run-state.ts";
import { namedTask } from "./steps/build-tasks.ts";
import { giveBackLeftLeases } from "./steps/pool-job.ts";
import { Stop } from "./stop.ts";

export interface RunResult {
  readonly stop: Stop;
  /** From the root. Null if the run stopped before it began. */
  readonly report: string | null;
}

/** Carries a project on unattended. A refusal to start is thrown; every other end is a `Stop`. */
export async function runProject(target: Target, options: RunOptions): Promise<RunResult> {
  if (process.env.SPECFLO_UNATTENDED) throw new SpecfloError("needs-person", "A run cannot start another run.");
  // Every child inherits these: agents, checks and git's hooks.
  process.env.SPECFLO_UNATTENDED = "1";
  // It would send an agent to another checkout than its own, and a relative one leads nowhere from here.
  delete process.env.SPECFLO_DIRECTORY;
  process.env.PATH = [process.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);

  const { root } = target.workspace;
  const lock = takeRunLock(root, openProject(target).slug);
  try {
    const run = await prepare(target, options, lock);
    return await conduct(run);
  } catch (error) {
    if (error instanceof Stop) return { stop: error, report: null };
    throw error;
  } finally {
    lock.release();
  }
}

async function prepare(target: Target, options: RunOptions, lock: RunLock): Promise<Run> {
  const first = openProject(target);
  await giveBackLeftLeases(first.workspace.root);
  recover(new Run(first, mainCheckout(first), options), lock.previousEnd);
  lock.recovered();
  // A killed builder may have changed the config, which the recovery has now put back.
  const files = openProject({ workspace: loadWorkspace(first.workspace.root), name: target.name });
  stopIfHalted(files);
  const main = mainCheckout(files);
  requireBranch(files, main);
  requireClean(main);
  await requireSoundLinks(files);
  if (options.task !== undefined) namedTask(files, options.task);
  const routing = showRouting(files, options);
  requireHarnesses(routing);
  if (routing.configured) await confirmModels(files.workspace.root, "run", routing.routes, options);
  return new Run(files, main, options, routing.routes);
}

async function stopFor(run: Run, error: unknown): Promise<Stop> {
  if (error instanceof Stop) return error;
  // Ctrl-C at a terminal ends a running git too, whose failure gets here before the signal's handler has had its turn.
  await Bun.sleep(20);
  if (run.options.signal.aborted) return interrupted();
  return new Stop("error", "The run met an error, which it printed.", messageOf(error));
}

async function conduct(run: Run): Promise<RunResult> {
  const { jobs, autonomy, until = null, budgetUsd = null } = run.options;
  const started = performance.now();
  endChildrenIfKilled();
  // Setting the kill switch would otherwise add this line while an agent works, and so look like the agent's edit.
  const ignore = join(dirname(run.files().dir), ".gitignore");
  transact(run.workspace.root, () => ({ edits: ensureLine(ignore, AUTO_STATE_FILE), result: null }));
  run.record("start", null, { jobs, autonomy, until, budget_usd: budgetUsd, commit: headCommit(run.main.top) });
  const stop = await carryOn(run).catch((error: unknown) => stopFor(run, error));
  const { reason, message } = stop;
  run.record("stop", null, { reason, message, duration_ms: Math.round(performance.now() - started) });
  return { stop, report: run.change(writeReport) };
}
