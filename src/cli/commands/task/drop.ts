import type { ProjectDraft } from "../../../core/projects/draft.ts";
import { type Dropped, dropTask } from "../../../core/projects/drop.ts";
import { DropCommand } from "../../pipeline/drop-command.ts";

export default class TaskDrop extends DropCommand {
  static override usage = DropCommand.Usage({
    category: "Work the plan",
    description: "Take a task out of the plan; its dependents inherit its dependencies",
    examples: [["Say why", '$0 task drop T-04 --reason "The library does this"']],
  });

  protected drop(draft: ProjectDraft): Dropped {
    return dropTask(draft, this.id, this.reason);
  }
}
