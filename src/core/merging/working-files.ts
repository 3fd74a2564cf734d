import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { MAX_SETTINGS_BYTES } from "../documents/limits.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { isLivingSpec } from "../specs/area.ts";
import { listFolder, readText } from "../workspace/files.ts";
import { stampOf } from "../workspace/journal.ts";
import { CONFIG_FILE, parseWorkspace } from "../workspace/workspace.ts";
import { splitConflicts } from "./conflicts.ts";
import type { Issue } from "./findings.ts";
import { type Layout, layoutOf, type Role, type Tree } from "./layout.ts";
import { COVERS } from "./outline.ts";
import { plainText } from "./saved-text.ts";

/** The layout by a config that may itself be in conflict. */
export function currentLayout(root: string): Layout {
  const text = plainText(readText(join(root, CONFIG_FILE), CONFIG_FILE, MAX_SETTINGS_BYTES) ?? "");
  return layoutOf(parseWorkspace(root, splitConflicts(text)[0]));
}

/** Other markdown may share the folder of living specs, and most contracts cite no requirement. */
function isOurs(role: Role | undefined, text: string): boolean {
  return role === "living" ? isLivingSpec(text) : role !== "contract" || text.includes(COVERS);
}

/** Deep enough for a project in the archive. */
const DEPTH = 3;

function workingPaths({ workspace, roots, placeOf }: Layout): string[] {
  const walk = (folder: string, depth: number): string[] =>
    listFolder(join(workspace.root, folder)).flatMap((item) => {
      const path = posix.join(folder, item.name);
      if (item.isFile()) return placeOf(path) ? [path] : [];
      return item.isDirectory() && depth > 1 && !/^\.git$|^node_modules$/.test(item.name) ? walk(path, depth - 1) : [];
    });
  return [...new Set([CONFIG_FILE, ...roots.flatMap((folder) => walk(folder, DEPTH))])];
}

export interface WorkingFiles {
  readonly saved: Tree;
  readonly issues: readonly Issue[];
  /** Whether no file has been added, changed or removed since. */
  readonly isCurrent: () => boolean;
}

/** All our files exactly as they are saved. A scope with a file that cannot be read is left out whole. */
export function readWorkingFiles(layout: Layout): WorkingFiles {
  const { workspace, placeOf } = layout;
  const stampsOf = (paths: readonly string[]): string =>
    paths.map((path) => `${path} ${stampOf(join(workspace.root, path))}`).join("\n");
  const paths = workingPaths(layout);
  const stamps = stampsOf(paths);
  const saved = new Map<string, string>();
  const issues: Issue[] = [];
  for (const path of paths) {
    const file = join(workspace.root, path);
    // A ledger line torn inside a character must not make the rest unreadable.
    const text = placeOf(path)?.role === "ledger" ? readFileSync(file, "utf8") : attempt(() => readText(file, path));
    if (text instanceof SpecfloError)
      issues.push({ path, message: `left as it is, with all that belongs to it: ${text.message}` });
    else if (text !== null && isOurs(placeOf(path)?.role, text)) saved.set(path, text);
  }
  const broken = new Set(issues.map(({ path }) => placeOf(path)?.scope));
  for (const path of saved.keys()) if (broken.has(placeOf(path)?.scope)) saved.delete(path);
  return { saved, issues, isCurrent: () => stampsOf(workingPaths(layout)) === stamps };
}
