export interface Commit {
  readonly name: string;
  readonly parents: readonly string[];
  /** What a cherry-pick or a rebase keeps of it: author, date and subject. */
  readonly authorship: string;
}

/** The call to git whose output `parseLog` reads. */
export function logArgs(selection: readonly string[], most: number): string[] {
  const format = ["--no-show-signature", "--no-follow", "--format=%H %P%x00%ae %at %s"];
  return ["log", `--max-count=${most}`, ...format, ...selection];
}

export function parseLog(output: string): Commit[] {
  return (output.match(/[^\n]+/g) ?? []).map((line) => {
    const [commits = "", authorship = ""] = line.split("\0");
    const [name = "", ...parents] = commits.trim().split(" ");
    return { name, parents, authorship };
  });
}
