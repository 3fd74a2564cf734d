import { existsSync } from "node:fs";
import { join } from "node:path";
import { summarizeIds } from "../../documents/ids.ts";
import { firstLine } from "../../documents/values.ts";
import { FAILURES } from "../../ledger/run-step-text.ts";
import { CLAIMANT } from "../../projects/claims.ts";
import { findActiveTask } from "../../projects/lookup.ts";
import { moveTask, startTask } from "../../projects/task-state.ts";
import { commandsOf, earnedProof, proofField } from "../../proof/proof-state.ts";
import { noteTaskDone } from "../../workflow/contract-gates.ts";
import { git, runGit, tryGit } from "../../workspace/git.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { fromRoot, projectsFolder } from "../../workspace/workspace.ts";
import {
  absolute,
  type Change,
  isOwn,
  isTheirs,
  isUnder,
  MAIN,
  positionOf,
  splitNames,
  uncommitted,
} from "../checkout/checkout.ts";
import { mark, unmark } from "../checkout/marker.ts";
import { isInHand, taskTrailer } from "../checkout/recover.ts";
import { slowGit } from "../checkout/slow-git.ts";
import { pathspecs, restore, stage, unstage } from "../checkout/trees.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { changedTests } from "./changed-tests.ts";
import type { Build, Failure } from "./gate.ts";
import { quoted } from "./prompts.ts";
import { workOf } from "./rebase.ts";

/** Marks a proven task done and commits it with the plan. The caller holds the turn to land. */
export async function land(build: Build, attempt: number): Promise<Failure | null> {
  const { run, task, checkout } = build;
  const { main, workspace } = run;
  const { head: landingOn, branch } = positionOf(main);
  if (landingOn === null || branch !== main.branch)
    throw new Stop("human-gate", "The branch was switched during the run.");
  const [work, commands] = [workOf(build), commandsOf(task, workspace.config.test_command)];
  const current = run.files().requirePlan().byId.get(task.id);
  if (!current || !isInHand(current) || current.checks.join("\0") !== task.checks.join("\0")) {
    throw new Stop("human-gate", `${task.id} was changed in the plan while it was built, so it did not land.`);
  }
  const [paths, tests] = [work.map(({ path }) => path), changedTests(checkout, work, commands)];
  run.progress(task.id, { doing: "committing" });
  if (checkout !== main) bringOver(build, work);
  mark(run, main, task.id, { landingOn, attempt, brought: checkout === main ? undefined : paths });
  if (tests.length > 0) run.record("flag", task.id, { kind: "tests-changed", items: tests.slice(0, 200) });
  const proof = earnedProof(task, workspace.config.test_command);
  const fields = { Proof: proofField(proof, commands) };
  run.change((draft) => moveTask(draft, findActiveTask(draft, task.id), "done", fields, { proof, by: CLAIMANT }));

  const refusal = await commit(build, [...paths, ...ownChanges(run)]);
  const head = git(main.top, ["rev-parse", "HEAD"]);
  if (head === landingOn) {
    run.change((draft) => startTask(draft, findActiveTask(draft, task.id), { by: CLAIMANT, force: true }));
    if (checkout !== main) {
      restore(main, "HEAD", paths);
      unstage(checkout, null);
    }
  }
  if (checkout === main) mark(run, main, task.id);
  else unmark(workspace.root, MAIN);
  if (head === landingOn) {
    run.stopIfInterrupted();
    const feedback = `Its checks passed, but git refused the commit:\n${quoted(refusal)}`;
    return { cause: "commit", feedback, verdict: { summary: FAILURES.commit, output: feedback } };
  }
  if (checkout !== main) unmark(workspace.root, checkout.name);
  run.record("land", task.id, { attempt, files: paths.length, commit: head });
  noteExposed(build, paths);
  await noteTaskDone(run.files(), task.id);
  return null;
}

function noteExposed({ run, task, checkout, touched }: Build, landed: readonly string[]): void {
  const exposed = [...touched].filter((path) => isTheirs(checkout, { path, isNew: true }) && !landed.includes(path));
  if (exposed.length === 0) return;
  run.note(`git no longer ignores ${summarizeIds(exposed, 5)}, which the run left out of the commit.`, task.id);
}

/** git refuses this, and changes nothing, if a person has changed one of the same files meanwhile. */
function bringOver({ run, task, checkout }: Build, work: readonly Change[]): void {
  const { top } = run.main;
  // It would overwrite a file that it ignores, though.
  const there = work.flatMap(({ path, isNew }) => (isNew && existsSync(absolute(run.main, path)) ? path : []));
  const ignored = there.length > 0 && tryGit(top, ["check-ignore", "-z", "--stdin"], { stdin: there.join("\0") });
  if (ignored) {
    const names = summarizeIds(splitNames(ignored), 5);
    throw new Stop(
      "human-gate",
      `${task.id} would overwrite ${names}, which git ignores in your tree. Move that away.`,
    );
  }
  stage(
    checkout,
    work.map(({ path }) => path),
  );
  const trees = [git(checkout.top, ["rev-parse", "HEAD"]), git(checkout.top, ["write-tree"])];
  if (runGit(top, ["read-tree", "-m", "-u", ...trees]).exitCode === 0) return;
  // A file that was only touched counts as changed until the index is refreshed.
  runGit(top, ["update-index", "-q", "--refresh"]);
  const { exitCode, stderr } = runGit(top, ["read-tree", "-m", "-u", ...trees]);
  if (exitCode === 0) return;
  throw new Stop("human-gate", `${task.id} would overwrite changes in your tree. Commit or stash them.`, stderr);
}

/** The changes to specflo's own files, less those in other projects' folders. */
function ownChanges(run: Run): string[] {
  const fromTop = (path: string): string => fromRoot({ root: run.main.top }, path);
  const projects = fromTop(projectsFolder(run.workspace));
  const isOthers = (path: string): boolean =>
    isUnder(path, projects) && path.includes("/", projects.length + 1) && !isUnder(path, `${projects}/${run.slug}`);
  return uncommitted(run.main).flatMap(({ path }) => (isOwn(run.main, path) && !isOthers(path) ? path : []));
}

/** An ordinary commit of just these paths, with the repo's hooks. Returns the end of what git printed. */
async function commit({ run, task }: Build, paths: readonly string[]): Promise<string> {
  const { main, slug } = run;
  const file = join(main.gitDir, "SPECFLO_MSG");
  const subject = `${task.id}: ${firstLine(task.text, 72).replace(/\p{Cc}/gu, " ")}`;
  const implemented = task.from.length > 0 ? `Implements ${task.from.join(", ")}.\n\n` : "";
  replaceFile(file, `${subject}\n\n${implemented}${taskTrailer(slug, task.id)}\n`, { durable: false });
  stage(main, paths);
  const { args, stdin } = pathspecs(paths);
  const flags = ["--quiet", "--only", "--allow-empty", "--cleanup=whitespace", "--file", file];
  const { ok, output } = await slowGit(run, main.top, ["commit", ...flags, ...args], stdin);
  if (!ok) unstage(main, paths);
  return output;
}
