import { Option } from "clipanion";
import type { ProjectDraft } from "../../../core/projects/draft.ts";
import type { Task } from "../../../core/projects/plan.ts";
import { blockTask, type Transition } from "../../../core/projects/task-state.ts";
import { TransitionCommand } from "../../pipeline/transition-command.ts";

export default class TaskBlock extends TransitionCommand {
  static override usage = TransitionCommand.Usage({
    category: "Work the plan",
    description: "Mark a task as blocked",
    examples: [["Say why", '$0 task block T-02 --reason "No sample file yet"']],
  });

  reason = Option.String("--reason", { description: "What is in the way" });

  protected move(draft: ProjectDraft, task: Task): Transition {
    return blockTask(draft, task, this.reason);
  }
}
