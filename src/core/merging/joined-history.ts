// One call to git that rules out most projects, since the search for stale links costs several reads' worth.
import { Repository } from "./repository.ts";

const MOST_COMMITS = 2000;

/**
 * Whether work on these paths was done on two lines of history and then brought together, at or after `since`, in
 * seconds. It may say yes when it was not.
 */
export async function wereJoined(root: string, paths: readonly string[], since: number): Promise<boolean> {
  using git = new Repository(root);
  // With paths, git leaves out each commit that has them as one of its parents does, and `--parents` closes the gaps.
  const selection = ["--all", "--reflog", "--parents", `--max-count=${MOST_COMMITS}`, `--max-age=${since}`];
  const format = ["--no-show-signature", "--no-follow", "--format=%H %P%x00%ae %at"];
  const log = await git.ask(["log", ...selection, ...format, "--", ...paths], { env: { GIT_LITERAL_PATHSPECS: "1" } });
  const commits = (log.match(/.+/g) ?? []).map((line) => {
    const [names = "", authorship = ""] = line.split("\0");
    const [name = "", ...parents] = names.trim().split(" ");
    return { name, parents, authorship };
  });
  if (commits.some(({ parents }) => parents.length > 1)) return true;
  const followed = new Set(commits.flatMap(({ parents }) => parents));
  if (commits.filter(({ name }) => !followed.has(name)).length < 2) return false;

  // A rebase or a cherry-pick keeps the author and date, and changes what the commit follows. An amendment does not.
  const authorships = new Map(commits.map(({ name, authorship }) => [name, authorship]));
  const copies = Map.groupBy(commits, ({ authorship }) => authorship).values();
  return copies.some(
    (group) => new Set(group.map(({ parents: [parent = ""] }) => authorships.get(parent) ?? parent)).size > 1,
  );
}
