import { posix } from "node:path";
import { LEDGER_FILE, ledgerText, RENUMBER_MARK } from "../ledger/ledger.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { CHECKPOINT_FILE } from "../workflow/checkpoint.ts";

/**
 * Git can join a branch that still uses its old numbers without stopping, and every link then looks sound. Only history
 * shows otherwise, so git is asked, and only for a project in which something was renumbered.
 */
export async function staleLinkIssues(files: ProjectFiles): Promise<string[]> {
  if (!ledgerText(files.dir).includes(RENUMBER_MARK)) return [];
  const { repair } = await import("./repair.ts");
  const folder = posix.dirname(files.label(LEDGER_FILE));
  const stale = (await repair(files.workspace.root, true)).changed.filter(
    (path) => posix.dirname(path) === folder && posix.basename(path) !== CHECKPOINT_FILE,
  );
  if (stale.length === 0) return [];
  return [`Work from a branch that used other numbers is in ${stale.join(", ")}. Run \`specflo repair\`.`];
}
