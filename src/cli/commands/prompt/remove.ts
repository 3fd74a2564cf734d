import { placesAt } from "../../../core/harnesses/places.ts";
import { removeSkill } from "../../../core/harnesses/roles/manage.ts";
import type { Report } from "../../command.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { SkillCommand } from "../../runner/skill-command.ts";

export default class PromptRemove extends SkillCommand {
  static override usage = SkillCommand.Usage({
    category: "Harnesses",
    description: "Remove a skill that was added to a role",
    examples: [["From this repo", "$0 prompt remove observer stale-todos"]],
  });

  report(): Report {
    const place = this.place();
    removeSkill(place);
    const { role, name, path } = place;
    return { json: { role, name, path }, text: `Removed ${shortPath(path, placesAt(this.context.cwd))}` };
  }
}
