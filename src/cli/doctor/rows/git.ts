import { shellQuote } from "../../../core/workspace/child-process.ts";
import { runGit } from "../../../core/workspace/git.ts";
import { type DoctorRow, type Finding, fault, ok, warning } from "../row.ts";

const INSTALL_GIT: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "xcode-select --install",
  win32: "winget install Git.Git",
};

export default {
  name: "git",
  order: 40,
  examine({ workspace, repository }): Finding[] {
    if (repository) return [ok(`the repository at ${repository.top}`)];
    const args = workspace ? ["rev-parse", "--git-dir"] : ["--version"];
    const answer = runGit(workspace?.root ?? ".", args, { env: { LC_ALL: "C" } });
    if (!workspace && answer.exitCode === 0) return [ok(answer.stdout.toString().trim())];
    if (!workspace || answer.exitCode === 127) {
      const fix = INSTALL_GIT[process.platform] ?? "sudo apt-get install git  # or your system's package manager";
      return [fault(answer.stderr, fix)];
    }
    const root = shellQuote(workspace.root);
    return answer.stderr.includes("not a git repository")
      ? [warning("This is not a git repository, so evidence names no commit.", `git init ${root}`)]
      : [fault(answer.stderr.split("\n", 1)[0] ?? "", `git -C ${root} status  # prints git's own advice`)];
  },
} satisfies DoctorRow;
