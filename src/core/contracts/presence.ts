import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CONFIG_FILE, type Workspace } from "../workspace/workspace.ts";

/** Everyday commands ask this before they load the scanner, so a repo with no contracts pays one system call. */
export function mayHaveContracts({ root, config }: Workspace): boolean {
  return existsSync(resolve(root, config.contracts_dir));
}

export const STARTS_FOLDER = "starts";

/** True once any task has started under contracts, so that deleting them does not switch its gate off. */
export function hasHadContracts(root: string): boolean {
  return existsSync(resolve(root, dirname(CONFIG_FILE), STARTS_FOLDER));
}
