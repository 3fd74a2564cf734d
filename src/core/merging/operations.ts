// What git is in the middle of, as the three commits that it merges.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText } from "../workspace/files.ts";
import { tryGit } from "../workspace/git.ts";
import type { Repository } from "./repository.ts";
import type { Side } from "./sides.ts";

export interface Operation {
  readonly name: "merge" | "rebase" | "cherry-pick" | "revert" | "unknown";
  readonly base: string | undefined;
  readonly ours: string | undefined;
  /** For an unknown operation, its result; or nothing, if that is not committed yet. */
  readonly theirs: string | undefined;
  readonly keeper: Side;
  /** Where the two branches parted, if a cherry-pick's base is not that commit. */
  readonly fork?: string;
  /** The commit that it made, once it has finished. */
  readonly result?: string;
  /** What led to `ours` and may need mending first, since git applies a commit in the old numbers if it can. */
  readonly earlier?: readonly Operation[];
}

const TRUNKS = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
const TRUNK_DEPTH = "--max-count=5000";

const mergeBase = async (git: Repository, ours: string, theirs: string): Promise<string | undefined> =>
  (await git.ask(["merge-base", ours, theirs])) || undefined;

/** Numbers that are on the main branch are known to others, so they stay, whichever way the merge goes. */
async function keeperOf(git: Repository, ours: string, theirs: string): Promise<Side> {
  for (const trunk of new Set(await git.resolve(TRUNKS))) {
    if (trunk === ours) break;
    const line = trunk ? await git.ask(["rev-list", "--first-parent", TRUNK_DEPTH, trunk]) : "";
    if (line.includes(ours)) break;
    if (line.includes(theirs)) return "theirs";
  }
  return "ours";
}

export async function mergeOf(git: Repository, ours: string, theirs: string): Promise<Operation> {
  const [base, keeper] = await Promise.all([mergeBase(git, ours, theirs), keeperOf(git, ours, theirs)]);
  return { name: "merge", base, ours, theirs, keeper };
}

/** A rebase as a whole comes to the same as a merge. */
export async function rebaseOf(git: Repository, onto: string, tip: string): Promise<Operation> {
  return { name: "rebase", base: await mergeBase(git, onto, tip), ours: onto, theirs: tip, keeper: "ours" };
}

export async function pickOf(
  git: Repository,
  base: string | undefined,
  ours: string | undefined,
  theirs: string,
): Promise<Operation> {
  const fork = ours && (await mergeBase(git, ours, theirs));
  return { name: "cherry-pick", base, ours, theirs, keeper: "ours", fork: fork === base ? undefined : fork };
}

export interface Underway {
  readonly operation: Operation;
  /** The tree of the files as git wrote them, markers and all. Git has kept it since 2.34. */
  readonly written: string | undefined;
}

function gitFolder(root: string): string | null {
  const usual = join(root, ".git");
  const isUsual = process.env.GIT_DIR === undefined && existsSync(join(usual, "HEAD"));
  return isUsual ? usual : tryGit(root, ["rev-parse", "--absolute-git-dir"]);
}

/** A merge driver runs before git has written down what it is doing, and passes what it knows as `merging`. */
export async function operationUnderway(
  git: Repository,
  merging?: { readonly incoming: string | undefined },
): Promise<Underway | null> {
  const gitDir = gitFolder(git.root);
  if (gitDir === null) return null;
  const state = (file: string): string => readText(join(gitDir, file)) ?? "";
  const folder = ["rebase-merge", "rebase-apply"].find((name) => existsSync(join(gitDir, name, "onto")));
  const lastPick = state("rebase-merge/done")
    .match(/(?<=^(?:p|pick|r|reword|e|edit|s|squash|f|fixup) (?:-[cC] )?)[0-9a-f]{4,}/gm)
    ?.at(-1);
  const replayed = lastPick ?? "REBASE_HEAD";
  const squashed = /^commit ([0-9a-f]+)$/m.exec(state("SQUASH_MSG"))?.[1];
  const [ours, written, merged, ...picks] = await git.resolve([
    ...["HEAD", "AUTO_MERGE", merging?.incoming ?? squashed ?? "MERGE_HEAD"],
    ...[replayed, "CHERRY_PICK_HEAD", "REVERT_HEAD"].flatMap((name) => [name, `${name}^`]),
  ]);
  const [step, stepParent, picked, pickedParent, reverted, revertedParent] = picks;
  if (!ours) return null;
  const applying = (name: Operation["name"], base?: string, theirs?: string, earlier?: Operation[]): Underway => ({
    operation: { name, base, ours, theirs, keeper: "ours", earlier },
    written,
  });
  if (merged) return { operation: await mergeOf(git, ours, merged), written };
  if (folder && step) {
    const onto = state(`${folder}/onto`).trim();
    const isCommitted = !merging && folder === "rebase-merge" && !existsSync(join(gitDir, "MERGE_MSG"));
    if (isCommitted) return { operation: await rebaseOf(git, onto, step), written: undefined };
    return applying(
      "rebase",
      stepParent,
      step,
      stepParent && ours !== onto ? [await rebaseOf(git, onto, stepParent)] : [],
    );
  }
  if (picked) return { operation: await pickOf(git, pickedParent, ours, picked), written };
  return reverted ? applying("revert", reverted, revertedParent) : null;
}
