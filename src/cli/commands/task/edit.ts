import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { EditCommand } from "../../pipeline/edit-command.ts";

export default class TaskEdit extends EditCommand {
  static override usage = EditCommand.Usage({
    category: "Write the artifacts",
    description: "Change any field of a task",
    details: "Each flag that is given replaces that field whole. An empty value removes an optional field.",
    examples: [["Replace a field", "$0 task edit T-03 --depends-on T-01 --priority 1"]],
  });

  constructor() {
    super(ENTRY_KINDS.task);
  }
}
