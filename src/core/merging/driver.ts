import { dirname, resolve } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { isLivingSpec } from "../specs/area.ts";
import { readText } from "../workspace/files.ts";
import { runGit } from "../workspace/git.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { findRoot, fromRoot } from "../workspace/workspace.ts";
import { wholeConflict } from "./conflicts.ts";
import { GitTrees } from "./git-trees.ts";
import { type Layout, roleByName } from "./layout.ts";
import { Mending } from "./mending.ts";
import { type MergedFile, mergeFile } from "./merge-file.ts";
import { operationUnderway } from "./operations.ts";
import { Repository } from "./repository.ts";
import { plainText, savedLike } from "./saved-text.ts";
import { eachVersion, type Versions } from "./sides.ts";
import { currentLayout } from "./working-files.ts";

/** Merges git's three temporary files of `name`, and leaves the result in ours. */
export async function driveMerge(files: Versions<string>, name: string): Promise<MergedFile["outcome"]> {
  const saved = attempt(() => eachVersion((version) => readText(files[version]) ?? missing(files[version])));
  if (saved instanceof SpecfloError) return leaveToGit(files);
  const texts = eachVersion((version) => plainText(saved[version]));
  const root = findRoot(dirname(resolve(name)));
  const found = root === null ? null : attempt(() => currentLayout(root));
  const layout = found instanceof SpecfloError ? null : found;
  const path = layout ? fromRoot(layout.workspace, resolve(name)) : name;
  const placed = layout?.placeOf(path)?.role ?? roleByName(path);
  const role = isLivingSpec(texts.ours) ? "living" : placed === "living" ? null : placed;
  if (role === null || role === "contract") return leaveToGit(files);

  let merged = mergeFile(role, path, texts);
  const mayCite = role !== "checkpoint" && role !== "index" && role !== "config" && role !== "ledger";
  if (merged.outcome === "merged" && mayCite && layout && (await needsRenumbering(layout, path, saved, merged.text))) {
    merged = { text: wholeConflict(texts.ours, texts.theirs), outcome: "renumbered" };
  }
  const oursKeptItsEndings = saved.base !== "" && savedLike(saved.base, "\n") === savedLike(saved.ours, "\n");
  // Git reads its temporary file back at once, so it need not reach the disk.
  replaceFile(files.ours, savedLike(oursKeptItsEndings ? saved.theirs : saved.ours, merged.text), { durable: false });
  return merged.outcome;
}

function missing(path: string): never {
  throw new SpecfloError("not-found", `${path} does not exist.`);
}

/** For a file that is not ours, or not text that we can read. Git's exit code counts the conflicts, up to 127. */
function leaveToGit({ base, ours, theirs }: Versions<string>): MergedFile["outcome"] {
  const labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
  const { exitCode, stderr } = runGit(".", ["merge-file", ...labels, "--", ours, base, theirs]);
  if (exitCode >= 127 && stderr !== "") throw new SpecfloError("git", `git merge-file failed: ${stderr}`);
  return exitCode === 0 ? "merged" : "conflict";
}

/**
 * Whether the file cites an ID that another file of the merge gives to something else. Git names the other side of a
 * merge in the environment and that of a rebase in its list of steps, and does not yet name that of a cherry-pick.
 */
async function needsRenumbering(
  layout: Layout,
  path: string,
  saved: Versions<string>,
  merged: string,
): Promise<boolean> {
  using repository = new Repository(layout.workspace.root);
  const incoming = Object.keys(process.env).flatMap((key) => /^GITHEAD_([0-9a-f]+)$/.exec(key)?.[1] ?? []);
  const underway = await operationUnderway(repository, { incoming: incoming[0] });
  if (!underway) return false;
  const trees = new GitTrees(repository, layout);
  eachVersion((version) => trees.offer(saved[version], underway.operation.ours ?? ""));
  const mending = new Mending(trees, new Map([[path, merged]]));
  await mending.mend(underway.operation, true);
  return mending.moves.length > 0 && mending.files.get(path) !== merged;
}
