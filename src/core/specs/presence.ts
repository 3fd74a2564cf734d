import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Workspace } from "../workspace/workspace.ts";

export function specsFolder({ root, config }: Workspace): string {
  return resolve(root, config.specs_dir);
}

/** Everyday commands ask this before they load the reader, so a repo with no living specs pays one system call. */
export function mayHaveLivingSpecs(workspace: Workspace): boolean {
  return existsSync(specsFolder(workspace));
}
