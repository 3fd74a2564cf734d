import { Option } from "clipanion";
import type { ProjectDraft } from "../../../core/projects/draft.ts";
import { type Dropped, dropRequirement } from "../../../core/projects/drop.ts";
import { DropCommand } from "../../pipeline/drop-command.ts";

export default class RequirementDrop extends DropCommand {
  static override usage = DropCommand.Usage({
    category: "Write the artifacts",
    description: "Take a requirement out of the spec",
    examples: [["Say why", '$0 requirement drop REQ-03 --reason "Nobody needs it"']],
  });

  withTasks = Option.Boolean("--with-tasks", false, { description: "Also drop the tasks that implement nothing else" });

  protected drop(draft: ProjectDraft): Dropped {
    return dropRequirement(draft, this.id, this.reason, this.withTasks);
  }
}
