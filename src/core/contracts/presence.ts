import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Workspace } from "../workspace/workspace.ts";

/** Everyday commands ask this before they load the scanner, so a repo with no contracts pays one system call. */
export function mayHaveContracts({ root, config }: Workspace): boolean {
  return existsSync(resolve(root, config.contracts_dir));
}
