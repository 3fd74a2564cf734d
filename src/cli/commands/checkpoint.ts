import { openProject } from "../../core/projects/catalog.ts";
import { changeProject } from "../../core/workflow/change.ts";
import { checkpointEdits, checkpointOf, checkpointText } from "../../core/workflow/checkpoint.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Checkpoint extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Print the prompt that resumes the project, and refresh checkpoint.md",
    examples: [["After clearing the context", "$0 checkpoint"]],
  });

  report(): Report {
    const target = this.target();
    const files = openProject(target);
    const checkpoint = checkpointOf(files);
    if (checkpointEdits(files).length > 0) changeProject(target, () => null, { anyStatus: true });
    return { json: checkpoint, text: checkpointText(checkpoint) };
  }
}
