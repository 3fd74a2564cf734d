import { labelled } from "../../../core/workflow/brief.ts";
import type { Report } from "../../command.ts";
import { ListCommand } from "../../pipeline/list-command.ts";
import { livingFields } from "../../specs/requirement-shape.ts";

export default class RequirementList extends ListCommand {
  static override usage = ListCommand.Usage({
    category: "Write the artifacts",
    description: "List the requirements with their acceptance",
    examples: [["Superseded ones too", "$0 requirement list --all"]],
  });

  report(): Report {
    return this.listed(
      "requirement",
      (item) => ({ acceptance: item.acceptance, from: item.from, checks: item.checks, ...livingFields(item) }),
      (item) => {
        const { scenarios, files, area, modifies, removes } = livingFields(item);
        return [
          ...labelled("Acceptance", item.acceptance),
          ...scenarios.flatMap((scenario) => labelled("Scenario", scenario)),
          ...item.checks.flatMap((check) => labelled("Check", check)),
          ...labelled("From", item.from.join(", ")),
          ...labelled("Files", files.join(", ")),
          ...labelled("Area", area),
          ...labelled("Modifies", modifies),
          ...labelled("Removes", removes),
        ];
      },
    );
  }
}
