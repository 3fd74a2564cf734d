import { Option } from "clipanion";
import { placesAt } from "../../../core/harnesses/places.ts";
import { addSkill } from "../../../core/harnesses/roles/manage.ts";
import type { Report } from "../../command.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { SkillCommand } from "../../runner/skill-command.ts";

export default class PromptAdd extends SkillCommand {
  static override usage = SkillCommand.Usage({
    category: "Harnesses",
    description: "Give a role another skill, from a file, a URL or the registry",
    details: "With no --source it fetches ROLE/NAME.md from `prompt_registry`.",
    examples: [["From a file", "$0 prompt add observer stale-todos --source notes/stale-todos.md"]],
  });

  source = Option.String("--source", { description: "A file or an https URL; - reads stdin" });
  force = Option.Boolean("--force", false, { description: "Replace a skill of that name" });

  async report(): Promise<Report> {
    const place = this.place();
    // A repo's registry has no say in what goes into every repo of the user's.
    await addSkill(this.global ? null : this.workspace(), place, { source: this.source, force: this.force });
    const { role, name, path, exists } = place;
    return {
      json: { role, name, path, replaced: exists },
      text: `Wrote ${shortPath(path, placesAt(this.context.cwd))}\nNext: Read it before an agent does, with \`specflo prompt ${role} ${name}\`.`,
    };
  }
}
