import { Option } from "clipanion";
import { namesItsWork } from "../../../core/contracts/commit-message.ts";
import { readInput } from "../../../core/workspace/files.ts";
import { tryGit } from "../../../core/workspace/git.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class HookCommitMsg extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Contracts",
    description: "Refuse a commit message that names no task or issue",
    examples: [["As git's commit-msg hook calls it", "$0 hook commit-msg .git/COMMIT_EDITMSG"]],
  });

  file = Option.String({ name: "FILE" });

  async report(): Promise<Report> {
    const marker = tryGit(this.context.cwd, ["config", "core.commentChar"]);
    const ok = namesItsWork(await readInput(this.file), marker && marker !== "auto" ? marker : undefined);
    const problems = ok ? [] : ["This commit message names no work. Add a task ID (T-03) or an issue number (#12)."];
    return { json: { ok }, text: "", problems, exitCode: ok ? 0 : 1 };
  }
}
