import { Option } from "clipanion";
import { firstLine } from "../../../core/documents/values.ts";
import { claimOf } from "../../../core/projects/claims.ts";
import { proofOf } from "../../../core/proof/proof-state.ts";
import { progressShape } from "../../../core/workflow/shapes.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { fateOf } from "../../pipeline/fate.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskList extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "List the tasks with their state and proof",
    examples: [["Superseded and dropped ones too", "$0 task list --all"]],
  });

  all = Option.Boolean("--all", false, { description: "Include superseded and dropped ones" });

  report(): Report {
    const files = this.project();
    const plan = files.requirePlan();
    const progress = progressShape(plan);
    const next = new Set(progress.next_actionable);
    const now = new Date();
    const tasks = (this.all ? plan.allTasks : plan.tasks).map((task) => ({
      id: task.id,
      text: task.text,
      progress: task.progress,
      status: task.active ? "active" : "superseded",
      superseded_by: task.supersededBy,
      implements: task.from,
      depends_on: task.dependsOn,
      next: next.has(task.id),
      proof: proofOf(task, files.workspace.config.test_command),
      priority: task.priority,
      claim: claimOf(task, now),
    }));
    const cells = (task: (typeof tasks)[number]): string[] => {
      const detail = task.proof ?? (task.claim && firstLine(task.claim.by, 20));
      const state =
        task.status === "active" ? task.progress + (detail ? ` (${detail})` : "") : fateOf(task.superseded_by);
      return [`${task.next ? ">" : " "} ${task.id}`, state, firstLine(task.text)];
    };
    return {
      json: { tasks, progress },
      text: () => `${columns(tasks.map(cells))}\n${progress.done}/${progress.total} done`.replace(/^\n/, ""),
    };
  }
}
