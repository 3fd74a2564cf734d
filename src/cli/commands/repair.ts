import { firstLine } from "../../core/documents/values.ts";
import { type Repair as Outcome, repair } from "../../core/merging/repair.ts";
import { findRoot } from "../../core/workspace/workspace.ts";
import { type Report, ReportCommand } from "../command.ts";
import { dryRunOption } from "../dry-run-option.ts";

export default class Repair extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Mend what a git merge, rebase or cherry-pick left, such as two tasks with one ID",
    details:
      "It works in the middle of the merge or after it, with or without the merge driver. It renumbers one side's colliding IDs wherever they are cited, and settles reviews, the active project, checkpoints and the index. What it cannot tell, it reports and leaves alone, and then it exits 1.",
    examples: [
      ["After git stops on a conflict", "$0 repair"],
      ["See what it would do", "$0 repair --dry-run"],
    ],
  });

  dryRun = dryRunOption();

  async report(): Promise<Report> {
    // The config may be in conflict too, so it is not loaded here; without one, `workspace` says so.
    const outcome = await repair(findRoot(this.context.cwd) ?? this.workspace().root, this.dryRun);
    const { underway, renumbered, changed, staged, unresolved } = outcome;
    return {
      json: {
        dry_run: this.dryRun,
        underway,
        renumbered: renumbered.map(({ title, ...move }) => ({ ...move, text: title })),
        mended: changed,
        staged,
        unresolved: unresolved.map(({ path, ...rest }) => ({ file: path, ...rest })),
      },
      text: describe(outcome, this.dryRun),
      problems: unresolved.map(({ path, line, message }) => `${path}${line === null ? "" : `:${line}`}: ${message}`),
      exitCode: unresolved.length > 0 ? 1 : 0,
    };
  }
}

/** Git may apply the commits that are left in their old numbers, without stopping. */
const AGAIN = "Run `specflo repair` again when git has finished";
const NEXT = {
  merge: "git commit",
  rebase: `git rebase --continue. ${AGAIN}`,
  "cherry-pick": `git cherry-pick --continue. ${AGAIN}`,
  revert: "git revert --continue",
  unknown: "review the changes, and commit them",
} as const;

function describe({ underway, renumbered, changed, staged, unresolved }: Outcome, dryRun: boolean): string {
  if (changed.length + staged.length === 0) return unresolved.length === 0 ? "Nothing to repair." : "";
  const verb = (path: string): string =>
    dryRun ? "Would mend" : !changed.includes(path) ? "Staged" : staged.includes(path) ? "Mended and staged" : "Mended";
  const next = NEXT[underway ?? "unknown"];
  return [
    ...renumbered.map(({ scope, from, to, title }) => `${scope}: ${from} -> ${to}  ${firstLine(title, 80)}`.trimEnd()),
    ...[...new Set([...changed, ...staged])].map((path) => `${verb(path)} ${path}`),
    ...(dryRun || unresolved.length > 0 ? [] : [`Next: ${next}`]),
  ].join("\n");
}
