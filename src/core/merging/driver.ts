import { dirname, resolve } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { readText } from "../workspace/files.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { findRoot, fromRoot } from "../workspace/workspace.ts";
import { wholeConflict } from "./conflicts.ts";
import { type Layout, type Role, roleByName } from "./layout.ts";
import { eachVersion, type Versions } from "./lineages.ts";
import { Mending } from "./mending.ts";
import { type MergedFile, mergeFile } from "./merge-file.ts";
import { operationUnderway } from "./operations.ts";
import { plainText, savedLike } from "./saved-text.ts";
import { currentLayout } from "./working-files.ts";

/** Merges git's three temporary files of `name`, and leaves the result in ours. */
export function driveMerge(files: Versions<string>, name: string): MergedFile["outcome"] {
  const saved = eachVersion((version) => {
    const text = readText(files[version], `${name} (${version})`);
    if (text === null) throw new SpecfloError("not-found", `${files[version]} does not exist. Git runs this command.`);
    return text;
  });
  const texts = eachVersion((version) => plainText(saved[version]));
  const root = findRoot(dirname(resolve(name)));
  const found = root === null ? null : attempt(() => currentLayout(root));
  const layout = found instanceof SpecfloError ? null : found;
  const path = layout ? fromRoot(layout.workspace, resolve(name)) : name;
  const role: Role = layout?.placeOf(path)?.role ?? roleByName(path) ?? "living";

  let merged = mergeFile(role, path, texts);
  const cites = role !== "checkpoint" && role !== "index" && role !== "config";
  if (merged.outcome === "merged" && cites && layout && needsRenumbering(layout, path, merged.text)) {
    merged = { text: wholeConflict(texts.ours, texts.theirs), outcome: "renumbered" };
  }
  const hasResaved = savedLike(saved.base, "\n") === savedLike(saved.ours, "\n") && saved.base !== "";
  replaceFile(files.ours, savedLike(hasResaved ? saved.theirs : saved.ours, merged.text));
  return merged.outcome;
}

/** Whether the file cites an ID that means something else in another file of the merge. Git names no cherry-pick yet. */
function needsRenumbering(layout: Layout, path: string, merged: string): boolean {
  const incoming = Object.keys(process.env).flatMap((key) => /^GITHEAD_([0-9a-f]+)$/.exec(key)?.[1] ?? []);
  const underway = operationUnderway(layout.workspace.root, incoming[0]);
  if (!underway) return false;
  const mending = new Mending(layout, new Map([[path, merged]]));
  mending.mend(underway.operation, true);
  return mending.moves.length > 0 && mending.files.get(path) !== merged;
}
