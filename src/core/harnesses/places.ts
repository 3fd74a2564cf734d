import { realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { findRoot } from "../workspace/workspace.ts";

export const SCOPES = ["user", "project"] as const;
export type Scope = (typeof SCOPES)[number];

/** The two folders that installers work from. */
export interface Places {
  readonly home: string;
  readonly project: string;
}

export function placesAt(cwd: string): Places {
  return {
    home: resolve(process.env.AGENTSQUIRE_HOME || homedir()),
    project: resolve(process.env.AGENTSQUIRE_PROJECT || (findRoot(cwd) ?? cwd)),
  };
}

/** The folder that a harness's own variable names, if it is set. */
export function folderFromEnv(name: string, home: string): string | undefined {
  const value = process.env[name];
  return value ? resolve(value.replace(/^~(?=$|[\\/])/, () => home)) : undefined;
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  } catch {
    return false;
  }
}

/** One name for paths that symlinks make the same, whether or not the last parts exist yet. */
export function physicalPath(path: string): string {
  try {
    return realpathSync(path);
  } catch {
    return dirname(path) === path ? path : join(physicalPath(dirname(path)), basename(path));
  }
}
