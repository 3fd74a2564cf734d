import type { AddedEntry } from "../../../core/projects/add-entries.ts";
import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { AddCommand } from "../../pipeline/add-command.ts";

export default class MilestoneAdd extends AddCommand {
  static override usage = AddCommand.Usage({
    category: "Write the artifacts",
    description: "Add a milestone to the plan",
    details: "It needs `--text` and `--exit`, or `--batch`.",
    examples: [["With its exit list", '$0 milestone add --text "Download works" --exit "A large export finishes"']],
  });

  constructor() {
    super(ENTRY_KINDS.milestone);
  }

  protected shape({ id, values }: AddedEntry): object {
    return { id, title: values.text?.[0], exit: values.exit };
  }
}
