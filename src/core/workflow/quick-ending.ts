import { existsSync } from "node:fs";
import { join } from "node:path";
import { setField, textField } from "../documents/entry-edits.ts";
import { scalarText } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { executionStart } from "../ledger/ledger.ts";
import { isProject } from "../projects/catalog.ts";
import { pathsIn } from "../projects/claims.ts";
import type { ProjectDraft } from "../projects/draft.ts";
import type { Task } from "../projects/plan.ts";
import type { Project } from "../projects/project.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { ownFolders } from "../workspace/workspace.ts";

/** More than this is no small fix, and most likely holds other work. */
const MOST_FILES = 20;

function taskWithNoFiles({ project, plan }: ProjectFiles): Task | null {
  const [task, other] = project.quick ? (plan?.tasks ?? []) : [];
  return task && !other && !task.entry.stored("files") ? task : null;
}

/** What has changed since a quick fix began, if it names no files. Without them, `drift` could not watch it. */
export async function filesOfFix(files: ProjectFiles, cwd = files.workspace.root): Promise<readonly string[]> {
  const start = taskWithNoFiles(files) && executionStart(files.dir);
  if (!start || !/^[0-9a-f]+$/.test(start)) return [];
  const { pathsChangedSince } = await import("../contracts/changes.ts");
  const changed = attempt(() => pathsChangedSince(cwd, start));
  if (changed instanceof SpecfloError) return [];
  const own = ownFolders(files.workspace);
  const paths = changed
    .filter((path) => !own.some((folder) => path.startsWith(`${folder}/`)) && existsSync(join(cwd, path)))
    .sort();
  // All or none: `verify --changed` always runs a check with no files, but skips one whose listed files are unchanged.
  return paths.length <= MOST_FILES && Bun.deepEquals(pathsIn(paths.join(", ")), paths) ? paths : [];
}

export function fillFiles(draft: ProjectDraft, paths: readonly string[]): void {
  const task = paths.length > 0 ? taskWithNoFiles(draft) : null;
  if (task)
    draft.splice("plan", setField(draft.requireDocument("plan"), task.entry, ...textField("Files", paths.join(", "))));
}

/** The unfinished project that was active before a quick fix, passing over those that have been completed. */
export function returnTarget({ workspace, project, slug }: ProjectFiles): string | null {
  const seen = new Set([slug]);
  for (let current: Project | SpecfloError = project; !(current instanceof SpecfloError); ) {
    const next = scalarText(current.keys.get("return_to"));
    if (!next || seen.has(next) || !isProject(workspace, next)) break;
    seen.add(next);
    current = attempt(() => new ProjectFiles(workspace, next).project);
    if (current instanceof SpecfloError || current.status !== "complete") return next;
  }
  return null;
}
