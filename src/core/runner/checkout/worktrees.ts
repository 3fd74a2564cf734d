import { cpSync, existsSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { projectPrompts } from "../../harnesses/roles/layers.ts";
import { runChecks } from "../../proof/run-checks.ts";
import { listFolder } from "../../workspace/files.ts";
import { git, headCommit, runGit, tryGit } from "../../workspace/git.ts";
import { CONFIG_FILE, fromRoot } from "../../workspace/workspace.ts";
import { privateFolder } from "../../workspace/writer.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { absolute, type Checkout, isOwn, noteTheirs } from "./checkout.ts";
import { slowGit } from "./slow-git.ts";

const worktreesFolder = ({ dir }: Pick<Checkout, "dir">): string => join(dir, ".specflo/worktrees");

export function worktreeNames(main: Pick<Checkout, "dir">): string[] {
  return listFolder(worktreesFolder(main)).flatMap((item) => (item.isDirectory() ? item.name : []));
}

/** Null unless git knows the folder as a worktree. In any other folder, git would act on the main checkout. */
export function openWorktree(main: Checkout, name: string): Checkout | null {
  const top = join(worktreesFolder(main), name);
  const gitDir = existsSync(join(top, ".git")) && tryGit(top, ["rev-parse", "--absolute-git-dir"]);
  if (!gitDir || gitDir === main.gitDir) return null;
  return { ...main, name, top, dir: join(top, relative(main.top, main.dir)), gitDir, branch: null, theirs: new Set() };
}

/** The plan, config and contracts as they stand, committed or not, so that specflo gives the same answers there. */
export function copyOwnFiles(run: Run, worktree: Checkout): void {
  const { dir, workspace } = run.files();
  const { root, config } = workspace;
  for (const source of [dir, join(root, CONFIG_FILE), join(root, config.contracts_dir), projectPrompts(root)]) {
    const path = fromRoot({ root: run.main.top }, source);
    if (!isOwn(worktree, path)) continue;
    rmSync(absolute(worktree, path), { recursive: true, force: true });
    if (existsSync(source)) cpSync(source, absolute(worktree, path), { recursive: true, verbatimSymlinks: true });
  }
}

/** A worktree with nothing in it but what has landed. One from an earlier task has had its work landed or set aside. */
export async function readyWorktree(run: Run, name: string, task: string): Promise<Checkout> {
  const { main, workspace } = run;
  const head = headCommit(main.top) ?? "HEAD";
  const used = openWorktree(main, name);
  if (!used) {
    // Two of these at once can read each other's half-made records, so the slow part is left for below.
    const top = join(privateFolder(workspace.root, "worktrees"), name);
    git(main.top, ["worktree", "add", "--quiet", "--force", "--detach", "--no-checkout", top, head]);
  }
  const worktree = used ?? openWorktree(main, name);
  if (!worktree) throw new Stop("error", "git made no worktree. Try --jobs 1.");
  const { ok, output } = await slowGit(run, worktree.top, ["reset", "--quiet", "--hard", head, "--"]);
  run.stopIfInterrupted();
  if (!ok) throw new Stop("error", "git could not fill a worktree. Try --jobs 1.", output);
  if (used) git(worktree.top, ["clean", "--quiet", "-ffdx"]);
  copyOwnFiles(run, worktree);

  const command = workspace.config.worktree_setup;
  if (command === null) return worktree;
  run.progress(task, { doing: "setting up its worktree" });
  const options = { cwd: worktree.dir, signal: run.options.signal };
  const [setup] = await runChecks(workspace, [{ command, ids: ["setup"], suiteIds: [] }], options);
  run.stopIfInterrupted();
  if (!setup?.passed) throw new Stop("error", "worktree_setup failed. Mend it, or use --jobs 1.", setup?.tail);
  noteTheirs(worktree, { edits: false });
  return worktree;
}

export function removeWorktree(main: Checkout, name: string): void {
  const top = join(worktreesFolder(main), name);
  runGit(main.top, ["worktree", "remove", "--force", "--force", top]);
  rmSync(top, { recursive: true, force: true });
}
