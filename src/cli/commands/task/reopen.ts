import type { ProjectDraft } from "../../../core/projects/draft.ts";
import type { Task } from "../../../core/projects/plan.ts";
import { reopenTask, type Transition } from "../../../core/projects/task-state.ts";
import { TransitionCommand } from "../../pipeline/transition-command.ts";

export default class TaskReopen extends TransitionCommand {
  static override usage = TransitionCommand.Usage({
    category: "Work the plan",
    description: "Return a task to pending, freeing any claim",
    examples: [["Unblock one", "$0 task reopen T-02"]],
  });

  protected move(draft: ProjectDraft, task: Task): Transition {
    return reopenTask(draft, task);
  }
}
