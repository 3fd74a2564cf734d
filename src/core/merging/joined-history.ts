// One call to git that rules out most projects, since the search for stale links costs several reads' worth.
import { tryGit } from "../workspace/git.ts";
import { logArgs, parseLog } from "./commit-log.ts";

const MOST_COMMITS = 2000;

/**
 * Whether work on these paths was done on two lines of history and then brought together, at or after `since`, in
 * seconds. It may say yes when it was not.
 */
export function wereJoined(root: string, paths: readonly string[], since: number): boolean {
  // With paths, git leaves out each commit that has them as one of its parents does, and `--parents` closes the gaps.
  const args = logArgs(["--all", "--reflog", "--parents", `--max-age=${since}`, "--", ...paths], MOST_COMMITS);
  const commits = parseLog(tryGit(root, args, { env: { GIT_LITERAL_PATHSPECS: "1" } }) ?? "");
  if (commits.some(({ parents }) => parents.length > 1)) return true;

  // A rebase or a cherry-pick keeps a commit's authorship, and changes what the commit follows. An amendment does not.
  const authorships = new Map(commits.map(({ name, authorship }) => [name, authorship]));
  const copies = Map.groupBy(commits, ({ authorship }) => authorship).values();
  return copies.some(
    (group) => new Set(group.map(({ parents: [parent = ""] }) => authorships.get(parent) ?? parent)).size > 1,
  );
}
