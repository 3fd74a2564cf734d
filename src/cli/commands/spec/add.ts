import { addLiving, LIVING_KIND } from "../../../core/specs/add-living.ts";
import type { Report } from "../../command.ts";
import { NewEntriesCommand } from "../../pipeline/new-entries-command.ts";

export default class SpecAdd extends NewEntriesCommand {
  static override usage = NewEntriesCommand.Usage({
    category: "Living specs",
    description: "Record what the code already does as a living requirement, with no project",
    details: "It needs `--area`, `--text` and `--acceptance`, or `--batch`. It runs nothing.",
    examples: [
      [
        "With its check",
        '$0 spec add --area auth --text "Sessions expire" --acceptance "An hour-old cookie gets 401" --check "npm test -- session" --files src/session.ts',
      ],
    ],
  });

  constructor() {
    super(LIVING_KIND);
  }

  async report(): Promise<Report> {
    const { added, notes } = addLiving(this.workspace().root, await this.entries("spec"));
    return {
      json: this.batch === undefined ? added[0] : { ids: added.map(({ id }) => id), added },
      text: added.map(({ id, file }) => `Recorded ${id} in ${file}`).join("\n"),
      notes,
    };
  }
}
