import type { AddedEntry } from "../../../core/projects/add-entries.ts";
import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { AddCommand } from "../../pipeline/add-command.ts";

export default class DecisionAdd extends AddCommand {
  static override usage = AddCommand.Usage({
    category: "Write the artifacts",
    description: "Record a decision in the brainstorm",
    details: "It needs `--text`, or `--batch`.",
    examples: [["With its reason", '$0 decision add --text "Stream rows" --rationale "Exports outgrow memory"']],
  });

  constructor() {
    super(ENTRY_KINDS.decision);
  }

  protected shape({ id, values }: AddedEntry): object {
    return { id, supersedes: values.supersedes?.[0] ?? null };
  }
}
