import { basename, join } from "node:path";
import { LEDGER_FILE } from "../../ledger/ledger.ts";
import { CHECKPOINT_FILE } from "../../workflow/checkpoint.ts";
import { git, tryGit } from "../../workspace/git.ts";
import { stampOf } from "../../workspace/journal.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import type { Run } from "../run-state.ts";
import { Stop } from "../stop.ts";
import { absolute, type Checkout, isOwn, positionOf } from "./checkout.ts";
import { mark } from "./marker.ts";
import { watchOwnFiles } from "./own-watch.ts";
import { keepCommit } from "./set-aside.ts";
import { capture, commitOf, pathsBetween, restore, unhide, unstage } from "./trees.ts";

/** git writes this into the reflog for each move of HEAD that an agent makes, which tells those from a person's. */
export const AGENT_GIT_ENV = { GIT_REFLOG_ACTION: "specflo-agent" } as const;

/** Where HEAD was before the moves that agents made last. Null if they made none. */
function headBeforeAgents({ top }: Checkout): string | null {
  const moves =
    tryGit(top, ["log", "--walk-reflogs", "-n", "1000", "--format=%H %gs", "HEAD", "--"])?.split("\n") ?? [];
  const last = moves.findIndex((line) => !line.split(" ")[1]?.startsWith(AGENT_GIT_ENV.GIT_REFLOG_ACTION));
  return (last > 0 && moves[last]?.split(" ")[0]) || null;
}

/** Takes back commits and changes of branch: all since `head`, or else an agent's. What they changed stays in the tree. */
export function rewindCommits(checkout: Checkout, branch: string | null, head?: string): void {
  const { top } = checkout;
  const now = head && positionOf(checkout);
  if (now && now.head === head && now.branch === branch) return;
  const commit = head ?? headBeforeAgents(checkout);
  if (!commit) return;
  git(top, branch ? ["symbolic-ref", "HEAD", `refs/heads/${branch}`] : ["update-ref", "--no-deref", "HEAD", commit]);
  git(top, ["reset", "--quiet", commit, "--"]);
}

/** `specflo verify` writes these, and an agent is meant to run it. */
const BY_PRODUCTS = [LEDGER_FILE, CHECKPOINT_FILE];

/**
 * Puts specflo's own files back as `guard` has them, or as `instead` does. The edits are kept on a ref, as they may be
 * a person's.
 */
export function undoOwnEdits(
  run: Run,
  checkout: Checkout,
  task: string | null,
  guard: string,
  paths: readonly string[],
  instead: ReadonlyMap<string, string> = new Map(),
): void {
  const items = paths.filter((path) => !BY_PRODUCTS.includes(basename(path)));
  const commit = items.length > 0 && commitOf(checkout, paths, "Edits to specflo's own files\n");
  for (const [path, text] of instead) replaceFile(absolute(checkout, path), text);
  restore(
    checkout,
    guard,
    paths.filter((path) => !instead.has(path)),
  );
  if (!commit) return;
  keepCommit(run, task, commit, "stray");
  run.record("flag", task, { kind: "own-files-edited", items: items.slice(0, 50) });
}

export interface Guarded<Result> {
  readonly result: Result;
  /** What changed and was let stand. */
  readonly changed: readonly string[];
}

/** Runs an agent or a check, and then undoes what it did to git's history and to own files other than `mayEdit`. */
export async function guarded<Result>(
  run: Run,
  checkout: Checkout,
  task: string | null,
  action: () => Promise<Result>,
  mayEdit: readonly string[] = [],
): Promise<Guarded<Result>> {
  const index = join(checkout.gitDir, "index");
  const [guard, indexBefore] = [capture(checkout), stampOf(index)];
  // Nobody else commits in a worktree, and a pool's members do not get our environment.
  const inWorktree = checkout !== run.main;
  const before = git(checkout.top, ["rev-parse", "HEAD"]);
  const head = inWorktree || run.options.pool !== undefined ? before : undefined;
  const hasMoved = (): boolean => {
    const now = positionOf(checkout);
    return now.head !== before || now.branch !== checkout.branch;
  };
  mark(run, checkout, task, { guard, head: inWorktree ? head : undefined });
  const unwatch = !inWorktree && watchOwnFiles(checkout, guard, (seen) => mark(run, checkout, task, { guard, seen }));
  const [outcome] = await Promise.allSettled([action()]);
  if (unwatch) unwatch();
  const moved = hasMoved();
  if (moved) rewindCommits(checkout, checkout.branch, head);
  const paths = pathsBetween(checkout, guard, capture(checkout, true));
  const counts = (path: string): boolean => !isOwn(checkout, path) || mayEdit.includes(path);
  if (stampOf(index) !== indexBefore) {
    unhide(checkout, paths);
    unstage(checkout, null);
  }
  const undone = paths.filter((path) => !counts(path));
  undoOwnEdits(run, checkout, task, guard, undone);
  mark(run, checkout, task);
  if (outcome.status === "rejected") throw outcome.reason;
  // An agent in a container commits without our mark, and so does a person. Neither may be undone or built on.
  if (task !== null && moved && hasMoved()) {
    const check = `\`git log ${before.slice(0, 7)}..\` shows what is new, and none of it is proven`;
    throw new Stop("human-gate", `HEAD was moved while ${task} was built. ${check}. Keep it or take it back.`);
  }
  return { result: outcome.value, changed: paths.filter(counts) };
}
