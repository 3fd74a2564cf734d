import { Option } from "clipanion";
import { summarizeIds } from "../../../core/documents/ids.ts";
import { dropTask } from "../../../core/projects/rewire.ts";
import { describeChange, unapprovedChanges } from "../../../core/proof/approvals.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskDrop extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Take a task out of the plan; its dependents inherit its dependencies",
    examples: [["Say why", '$0 task drop T-04 --reason "The library does this"']],
  });

  id = Option.String();
  reason = Option.String("--reason", { required: true, description: "Why it is not needed" });

  report(): Report {
    const { result, draft } = changeProject(this.target(), (project) => dropTask(project, this.id, this.reason));
    const { id, rewired, uncovered } = result;
    const unapproved = unapprovedChanges(draft).filter((change) => change.id === id);
    const lines = [
      `Dropped ${id}`,
      rewired.length > 0 && `No longer waiting on it: ${summarizeIds(rewired)}`,
      uncovered.length > 0 && `No task implements ${uncovered.join(", ")} now.`,
    ];
    return {
      json: { ...result, needs_approval: unapproved.length > 0 },
      text: lines.filter(Boolean).join("\n"),
      notes: unapproved.map(describeChange),
    };
  }
}
