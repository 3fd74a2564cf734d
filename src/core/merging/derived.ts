import { posix } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { PROJECT_FILE } from "../projects/project.ts";
import { indexNotes, indexText } from "../projects/project-index.ts";
import { checkpointOf, checkpointText } from "../workflow/checkpoint.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { hasMarkers } from "./conflicts.ts";
import type { Tree } from "./layout.ts";
import { TreeProject } from "./tree-project.ts";

/** A checkpoint made afresh from `tree`. One that differs only in its date, or cannot be made yet, stays. */
export function freshCheckpoint(workspace: Workspace, path: string, tree: Tree): string {
  const old = tree.get(path) ?? "";
  const text = attempt(() => checkpointText(checkpointOf(new TreeProject(workspace, posix.dirname(path), tree))));
  const undated = (checkpoint: string): string => checkpoint.replace(/generated \d{4}-\d\d-\d\d/, "");
  return text instanceof SpecfloError || undated(text) === undated(old) ? old : text;
}

/** Likewise the index, which keeps its notes. */
export function freshIndex(workspace: Workspace, path: string, tree: Tree): string {
  const old = tree.get(path) ?? "";
  const notes = indexNotes(old);
  if (notes === null || hasMarkers(old)) return old;
  const scopes = [...tree.keys()].filter((file) => posix.basename(file) === PROJECT_FILE).map(posix.dirname);
  const open = scopes.filter((scope) => posix.dirname(scope) === posix.dirname(path)).sort();
  const projects = attempt(() => open.map((scope) => new TreeProject(workspace, scope, tree).project));
  return projects instanceof SpecfloError ? old : indexText(workspace, projects, notes);
}
