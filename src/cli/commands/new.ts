import { Option } from "clipanion";
import { indexPath, PRIOR_PROJECTS } from "../../core/projects/project-index.ts";
import { createProject } from "../../core/workflow/lifecycle.ts";
import { nextStep } from "../../core/workflow/next-step.ts";
import { readText } from "../../core/workspace/files.ts";
import { fromRoot } from "../../core/workspace/workspace.ts";
import { type Report, ReportCommand } from "../command.ts";
import { branchOption, priorityOption } from "../pipeline/project-options.ts";

export default class New extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Create a project and make it active",
    examples: [["Begin a feature", '$0 new "Order export"']],
  });

  name = Option.String();
  summary = Option.String("--summary", { description: "One line for the index" });
  slug = Option.String("--slug", { description: "The folder's name, if not made from the project's" });
  priority = priorityOption();
  branch = branchOption();

  report(): Report {
    const { draft, notes } = createProject(this.workspace().root, this);
    const { slug, name, phase } = draft.project;
    const next_step = nextStep(draft).text;
    const hasIndex = readText(indexPath(draft.workspace)) !== null;
    const prior = hasIndex
      ? `\n${PRIOR_PROJECTS[draft.workspace.config.prior_projects]} See ${fromRoot(draft.workspace, indexPath(draft.workspace))}.`
      : "";
    return {
      json: { slug, name, phase, dir: draft.dir, next_step },
      text: `Created project ${slug} in ${draft.label("")}.${prior}\nNext: ${next_step}`,
      notes,
    };
  }
}
