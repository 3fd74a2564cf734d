import { labelled } from "../../../core/workflow/brief.ts";
import type { Report } from "../../command.ts";
import { ListCommand } from "../../pipeline/list-command.ts";

export default class DecisionList extends ListCommand {
  static override usage = ListCommand.Usage({
    category: "Write the artifacts",
    description: "List the decisions with their reasons",
    examples: [["Superseded ones too", "$0 decision list --all"]],
  });

  report(): Report {
    return this.listed(
      "decision",
      ({ acceptance }) => ({ rationale: acceptance || null }),
      ({ acceptance }) => labelled("Rationale", acceptance),
    );
  }
}
