import { usageError } from "../../../core/errors.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";
import { branchOption, priorityOption } from "../../pipeline/project-options.ts";

export default class ProjectEdit extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Projects",
    description: "Change a project's priority or branch",
    examples: [["Put it first in the queue", "$0 project edit --priority 1"]],
  });

  priority = priorityOption();
  branch = branchOption();

  report(): Report {
    const given = Object.entries({ priority: this.priority, branch: this.branch }).filter(
      ([, value]) => value !== undefined,
    );
    if (given.length === 0) throw usageError('Give --priority or --branch; --branch "" removes the branch.');
    const keys = Object.fromEntries(given.map(([key, value]) => [key, value || undefined]));
    const { slug, priority, branch } = changeProject(this.target(), (draft) => draft.setProject(keys)).draft.project;
    return {
      json: { slug, priority, branch },
      text: `${slug}: priority ${priority ?? "none"}, branch ${branch ?? "any"}`,
    };
  }
}
