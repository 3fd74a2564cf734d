import { join } from "node:path";
import { startRound } from "../../../core/projects/review-rounds.ts";
import { ofFlag } from "../../../core/projects/reviews.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { subjectOption } from "../../pipeline/review-option.ts";

export default class ReviewStart extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Open a review round, or find the one that is open",
    examples: [["Review the plan before building", "$0 review start --of plan"]],
  });

  of = subjectOption();

  report(): Report {
    const { result, draft } = changeProject(this.target(), (project) => startRound(project, this.of));
    const path = join(draft.dir, result.file);
    return {
      json: { path, created: result.created },
      text: draft.label(result.file),
      problems: [`Next: Give \`specflo review brief${ofFlag(this.of)}\` to a reviewer in a fresh context.`],
    };
  }
}
