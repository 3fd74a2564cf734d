import { Option } from "clipanion";
import { SpecfloError } from "../../../core/errors.ts";
import { currentTask } from "../../../core/projects/claims.ts";
import { findEntry } from "../../../core/projects/lookup.ts";
import type { Task } from "../../../core/projects/plan.ts";
import { briefOf, briefText } from "../../../core/workflow/brief.ts";
import { nextStep } from "../../../core/workflow/next-step.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskShow extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Print a task's brief: by default, the one in progress or next",
    examples: [["One task", "$0 task show T-02"]],
  });

  id = Option.String({ required: false });

  report(): Report {
    const files = this.project();
    const plan = files.requirePlan();
    const task = this.id === undefined ? currentTask(plan, new Date()) : (findEntry(files, "task", this.id) as Task);
    const brief = briefOf(files, task);
    if (!task && !brief.boundary?.all_complete)
      throw new SpecfloError("no-task", `No task is ready. ${nextStep(files).text}`);
    return { json: brief, text: () => briefText(brief) };
  }
}
