import { join, resolve } from "node:path";
import { tryGit } from "../workspace/git.ts";

/**
 * Agents in worktrees point `SPECFLO_DIRECTORY` at one checkout to share its plan. Their checks must still judge their
 * own code, so this is the root's counterpart in the caller's worktree, or the root if the caller is in no such place.
 */
export function checkFolderFor(root: string, callerCwd: string): string {
  const locate = (cwd: string): string[] =>
    tryGit(cwd, ["rev-parse", "--path-format=absolute", "--git-common-dir", "--show-toplevel", "--show-prefix"])?.split(
      "\n",
    ) ?? [];
  const [callerRepo, callerTop] = locate(callerCwd);
  if (!callerTop) return root;
  const [repo, , prefix = ""] = locate(root);
  return repo === callerRepo ? resolve(join(callerTop, prefix)) : root;
}
