import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { EditCommand } from "../../pipeline/edit-command.ts";

export default class DecisionEdit extends EditCommand {
  static override usage = EditCommand.Usage({
    category: "Write the artifacts",
    description: "Change any field of a decision",
    details: "Each flag that is given replaces that field whole. An empty value removes an optional field.",
    examples: [["Replace a field", '$0 decision edit D-01 --rationale "Exports reach a gigabyte"']],
  });

  constructor() {
    super(ENTRY_KINDS.decision);
  }
}
