import { lstatSync } from "node:fs";
import { dirname } from "node:path";
import { attempt } from "../../errors.ts";
import { isProject } from "../../projects/catalog.ts";
import { CLAIMANT, claimOf } from "../../projects/claims.ts";
import type { Task } from "../../projects/plan.ts";
import { ProjectFiles } from "../../projects/project-files.ts";
import { reopenTask } from "../../projects/task-state.ts";
import { readText } from "../../workspace/files.ts";
import { tryGit } from "../../workspace/git.ts";
import { Run } from "../run-state.ts";
import { absolute, type Checkout, isOwn, isTheirs, MAIN, uncommitted } from "./checkout.ts";
import { rewindCommits, undoOwnEdits } from "./guard.ts";
import { type Marker, readMarker, unmark } from "./marker.ts";
import { keepCommit, setAside } from "./set-aside.ts";
import { takeBack } from "./take-back.ts";
import { capture, pathsBetween, textIn, unstage } from "./trees.ts";
import { openWorktree, removeWorktree, worktreeNames } from "./worktrees.ts";

export const taskTrailer = (slug: string, id: string): string => `Specflo-Task: ${slug}/${id}`;

export const isInHand = (task: Task): boolean => task.active && claimOf(task, new Date())?.by === CLAIMANT;

/** A file that was moved or unpacked here keeps its old mtime. For one that is gone, the folder that it left tells when. */
function changedAt(path: string): number {
  return lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? changedAt(dirname(path));
}

/** A file that a person has changed since the crash loses only what the run saw the agent do to it. */
function undoKilledEdits(
  run: Run,
  checkout: Checkout,
  { task, guard, seen = guard }: Marker & { guard: string },
  isTheRuns: (path: string) => boolean,
): void {
  const now = capture(checkout);
  const edits = pathsBetween(checkout, guard, now).filter((path) => isOwn(checkout, path));
  const byAgent = new Set(hasObject(checkout, seen) ? pathsBetween(checkout, guard, seen) : []);
  const undone = edits.filter(isTheRuns);
  const instead = new Map<string, string>();
  for (const path of edits.filter((each) => byAgent.has(each) && !isTheRuns(each))) {
    const [original, edited] = [textIn(checkout, guard, path), textIn(checkout, seen, path)];
    const later = attempt(() => readText(absolute(checkout, path)));
    if (later === edited) undone.push(path);
    else if (original !== null && edited !== null && typeof later === "string") {
      instead.set(path, takeBack(path, original, edited, later));
    }
  }
  undoOwnEdits(run, checkout, task, guard, [...undone, ...instead.keys()], instead);
}

const hasObject = ({ top }: Checkout, id: string): boolean => tryGit(top, ["cat-file", "-e", id]) !== null;

function clearUp(current: Run, checkout: Checkout, marker: Marker, previousEnd: number): void {
  const { workspace, main, options } = current;
  const { slug, task, branch, guard, head, moving, landingOn, theirs = [], brought } = marker;
  const other = slug !== current.slug && isProject(workspace, slug);
  const run = other ? new Run(new ProjectFiles(workspace, slug), main, options) : current;
  const isTheRuns = (path: string): boolean =>
    checkout !== main || ((brought?.includes(path) ?? true) && changedAt(absolute(checkout, path)) <= previousEnd);
  for (const path of theirs) checkout.theirs.add(path);

  rewindCommits(checkout, branch, head);
  if (guard && hasObject(checkout, guard)) {
    undoKilledEdits(run, checkout, { ...marker, guard }, isTheRuns);
    // A builder may have staged a file that git used to ignore.
    const exposed = uncommitted(checkout).filter((change) => task && change.isNew && isTheirs(checkout, change));
    unstage(
      checkout,
      exposed.map(({ path }) => path),
    );
  }
  if (moving) keepCommit(run, task, moving, "interrupted");
  else setAside(run, checkout, task, "interrupted", isTheRuns);

  if (!task || !landingOn) return;
  const search = ["log", "--format=%H", "--fixed-strings", `--grep=${taskTrailer(slug, task)}`, `${landingOn}..HEAD`];
  const [commit] = tryGit(main.top, search)?.split("\n") ?? [];
  if (commit) {
    const files = pathsBetween(main, `${commit}^`, commit).filter((path) => !isOwn(main, path)).length;
    run.record("land", task, { attempt: marker.attempt ?? 1, files, commit });
    return;
  }
  // It was marked done for a commit that was never made.
  run.change((draft) => {
    const unlanded = draft.requirePlan().byId.get(task);
    if (unlanded?.progress === "done") reopenTask(draft, unlanded);
  });
}

/** Sets aside whatever a run that was killed left half done, and frees its tasks. What a person changed since stays. */
export function recover(run: Run, previousEnd: number): void {
  const { root } = run.workspace;
  for (const name of [MAIN, ...worktreeNames(run.main)]) {
    const [marker, checkout] = [readMarker(root, name), name === MAIN ? run.main : openWorktree(run.main, name)];
    if (marker && checkout) clearUp(run, checkout, marker, previousEnd);
    unmark(root, name);
    if (name !== MAIN) removeWorktree(run.main, name);
  }
  const claimed = run.files().plan?.tasks.filter(isInHand) ?? [];
  for (const { id } of claimed) release(run, id);
}

/** Hands back a task that the run has in hand. */
export function release(run: Run, id: string): void {
  run.change((draft) => {
    const task = draft.requirePlan().byId.get(id);
    if (task && isInHand(task)) reopenTask(draft, task);
  });
}
