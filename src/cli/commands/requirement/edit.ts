import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { EditCommand } from "../../pipeline/edit-command.ts";

export default class RequirementEdit extends EditCommand {
  static override usage = EditCommand.Usage({
    category: "Write the artifacts",
    description: "Change any field of a requirement",
    details: "Each flag that is given replaces that field whole. An empty value removes an optional field.",
    examples: [["Replace a field", '$0 requirement edit REQ-01 --acceptance "Line 1 names all nine columns"']],
  });

  constructor() {
    super(ENTRY_KINDS.requirement);
  }
}
