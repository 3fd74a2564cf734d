import { join } from "node:path";
import type { CoveringRule } from "../contracts/covering.ts";
import { hasHadContracts, mayHaveContracts } from "../contracts/presence.ts";
import { executionStart } from "../ledger/ledger.ts";
import { filesOf, heldTasks, pathsOverlap } from "../projects/claims.ts";
import type { Task } from "../projects/plan.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import type { Outcome } from "../proof/evidence.ts";
import { type CheckOptions, type CheckResult, runChecks } from "../proof/run-checks.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { privateFolder } from "../workspace/writer.ts";

// The scanner is imported only once a repo is known to have contracts. Throughout, `cwd` is the checkout that holds the
// code, which may be a worktree that shares another's plan.

/** The ID under which a scan is shown beside the checks. */
export const CONTRACTS_ID = "contracts";

/**
 * Runs the journeys that are due and scans the whole repo, or runs only the journeys named. Empty in a repo with no
 * contracts. These outcomes are the repo's and not a project's, so they go in no ledger.
 */
export async function judgeContracts(
  workspace: Workspace,
  options: CheckOptions,
  named: readonly string[] = [],
): Promise<Outcome[]> {
  const code = { ...workspace, root: options.cwd ?? workspace.root };
  if (named.length === 0 && !mayHaveContracts(code)) return [];
  const { journeyCommands, judgeRepo } = await import("../contracts/repo-gate.ts");
  const checks = [...journeyCommands(code, named)].map(([command, ids]) => ({ command, ids, suiteIds: [] }));
  const journeys = await Promise.all((await runChecks(workspace, checks, options)).map(journeyOutcome));
  const started = performance.now();
  const repo = named.length === 0 ? await judgeRepo(code) : null;
  return repo === null ? journeys : [...journeys, await outcomeOf(workspace, repo.problems, started, repo.caveats)];
}

/** Test runners exit 0 when they skip every test, so their own summary can fail a journey. It can never pass one. */
async function journeyOutcome(result: CheckResult): Promise<Outcome> {
  const { summaryOfNoPass } = await import("../contracts/skipped-run.ts");
  const summary = result.passed ? summaryOfNoPass(await Bun.file(result.log).text()) : null;
  if (summary === null) return { ...result, redThenGreen: false };
  const tail = `No test passed, and a skipped one proves nothing. The runner said: ${summary}`;
  return { ...result, passed: false, redThenGreen: false, tail };
}

/** As `judgeContracts`, and then by the rules as they were committed when the project's execution began. */
export async function judgeProjectContracts(files: ProjectFiles, options: CheckOptions): Promise<Outcome[]> {
  const { workspace } = files;
  const code = { ...workspace, root: options.cwd ?? workspace.root };
  const outcomes = await judgeContracts(workspace, options);
  if (outcomes.some(({ passed }) => !passed) || !(mayHaveContracts(code) || hasHadContracts(workspace.root)))
    return outcomes;
  const commit = executionStart(files.dir);
  if (!commit) return outcomes;
  const started = performance.now();
  const planned = files
    .requirePlan()
    .tasks.filter(({ active }) => active)
    .flatMap(filesOf);
  const hidden = await (await import("../contracts/project-gate.ts")).hiddenSince(commit, code, planned);
  if (hidden.length === 0) return outcomes;
  return [...outcomes.filter(({ ids }) => !ids.includes(CONTRACTS_ID)), await outcomeOf(workspace, hidden, started)];
}

/** Call it once a task has started, outside the lock. Without it, the last commit stands for the task's start. */
export async function noteTaskStart(
  { workspace, slug }: ProjectFiles,
  id: string,
  cwd = workspace.root,
): Promise<void> {
  const code = { ...workspace, root: cwd };
  if (!mayHaveContracts(code)) return;
  await (await import("../contracts/task-gate.ts")).recordStart({ root: workspace.root, slug, id }, code);
}

export async function noteTaskDone({ workspace, slug }: ProjectFiles, id: string, cwd = workspace.root): Promise<void> {
  if (!mayHaveContracts({ ...workspace, root: cwd }) && !hasHadContracts(workspace.root)) return;
  (await import("../contracts/task-start.ts")).forgetStart({ root: workspace.root, slug, id });
}

/** A failed outcome if the task brought in a violation. Files that only another task in hand lists are that task's. */
export async function judgeTaskContracts(
  files: ProjectFiles,
  task: Task,
  cwd = files.workspace.root,
): Promise<Outcome[]> {
  const { workspace, slug } = files;
  const code = { ...workspace, root: cwd };
  if (!mayHaveContracts(code) && !hasHadContracts(workspace.root)) return [];
  const started = performance.now();
  // A worktree holds one task's work alone.
  const others = cwd === workspace.root ? heldTasks(files.requirePlan(), new Date()) : [];
  const lists = (owner: Task, file: string): boolean => filesOf(owner).some((path) => pathsOverlap(path, file));
  const isOurs = (file: string): boolean => lists(task, file) || !others.some((other) => lists(other, file));
  const { broughtIn } = await import("../contracts/task-gate.ts");
  const problems = await broughtIn({ root: workspace.root, slug, id: task.id }, code, {
    planned: filesOf(task),
    isOurs,
  });
  return problems.length > 0 ? [await outcomeOf(workspace, problems, started)] : [];
}

export function rulesFor({ workspace }: ProjectFiles, task: Task): CoveringRule[] {
  const paths = filesOf(task);
  if (paths.length === 0 || !mayHaveContracts(workspace)) return [];
  return (require("../contracts/covering.ts") as typeof import("../contracts/covering.ts")).rulesCovering(
    workspace,
    paths,
  );
}

async function outcomeOf(
  { root }: Workspace,
  problems: readonly string[],
  started: number,
  caveats: readonly string[] = [],
): Promise<Outcome> {
  const { firstLines } = await import("../contracts/finding-lines.ts");
  const log = join(privateFolder(root, "logs"), `${CONTRACTS_ID}.log`);
  replaceFile(log, problems.map((line) => `${line}\n`).join(""), { durable: false, mode: 0o600 });
  const passed = problems.length === 0;
  return {
    command: `specflo contract check${caveats.length > 0 ? ` # ${caveats.join(", ")}` : ""}`,
    ids: [CONTRACTS_ID],
    suiteIds: [],
    passed,
    exitCode: passed ? 0 : 1,
    timedOut: false,
    redThenGreen: false,
    durationMs: Math.round(performance.now() - started),
    log,
    tail: firstLines(problems).join("\n"),
  };
}
