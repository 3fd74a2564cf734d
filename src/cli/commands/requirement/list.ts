import { labelled } from "../../../core/workflow/brief.ts";
import type { Report } from "../../command.ts";
import { ListCommand } from "../../pipeline/list-command.ts";

export default class RequirementList extends ListCommand {
  static override usage = ListCommand.Usage({
    category: "Write the artifacts",
    description: "List the requirements with their acceptance",
    examples: [["Superseded ones too", "$0 requirement list --all"]],
  });

  report(): Report {
    return this.listed(
      "requirement",
      ({ acceptance, from, checks }) => ({ acceptance, from, checks }),
      ({ acceptance, from, checks }) => [
        ...labelled("Acceptance", acceptance),
        ...checks.flatMap((check) => labelled("Check", check)),
        ...labelled("From", from.join(", ")),
      ],
    );
  }
}
