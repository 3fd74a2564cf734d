import { join } from "node:path";
import { Option } from "clipanion";
import { closeRound } from "../../../core/projects/review-rounds.ts";
import { requirePerson } from "../../../core/proof/approvals.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import { nextStep } from "../../../core/workflow/next-step.ts";
import { readInput } from "../../../core/workspace/files.ts";
import { tryGit } from "../../../core/workspace/git.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { subjectOption } from "../../pipeline/review-option.ts";
import { codeFolder } from "../../proof/check-options.ts";

export default class ReviewDone extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Close the open review round with a verdict",
    examples: [["With the reviewer's report", "$0 review done --verdict ready-to-merge --file report.md"]],
  });

  of = subjectOption();
  verdict = Option.String("--verdict", { required: true, description: "How the round ends" });
  reason = Option.String("--reason", { description: "Why; needed for waived" });
  file = Option.String("--file", { description: "A report that becomes the round's body; - reads stdin" });

  async report(): Promise<Report> {
    const target = this.target();
    const { verdict, reason } = this;
    if (verdict.trim().toLowerCase() === "waived") requirePerson("a waived review (--reason)", reason ?? "");
    const report = this.file === undefined ? undefined : await readInput(this.file);
    const sha =
      tryGit(codeFolder(this.context, target.workspace.root), [
        "rev-parse",
        "--short",
        "--verify",
        "--quiet",
        "HEAD",
      ]) ?? "";
    const { result, draft } = changeProject(target, (project) =>
      closeRound(project, this.of, { verdict, reason, report, sha }),
    );
    return {
      json: { path: join(draft.dir, result.file), verdict: result.verdict },
      text: () => `Closed ${draft.label(result.file)}: ${result.verdict}\nNext: ${nextStep(draft).text}`,
    };
  }
}
