import { Option } from "clipanion";
import type { ProjectDraft } from "../../../core/projects/draft.ts";
import type { Task } from "../../../core/projects/plan.ts";
import { startTask, type Transition } from "../../../core/projects/task-state.ts";
import { noteTaskStart } from "../../../core/workflow/contract-gates.ts";
import { TransitionCommand } from "../../pipeline/transition-command.ts";
import { codeFolder } from "../../proof/check-options.ts";

export default class TaskStart extends TransitionCommand {
  static override usage = TransitionCommand.Usage({
    category: "Work the plan",
    description: "Put a task in progress",
    examples: [["Start one", "$0 task start T-01"]],
  });

  force = Option.Boolean("--force", false, { description: "Start it although its dependencies are not done" });

  protected move(draft: ProjectDraft, task: Task): Transition {
    return startTask(draft, task, { force: this.force });
  }

  protected override afterwards(draft: ProjectDraft, id: string): Promise<void> {
    return noteTaskStart(draft, id, codeFolder(this.context, draft.workspace.root));
  }
}
