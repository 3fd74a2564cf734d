import { Option } from "clipanion";
import { SpecfloError } from "../../core/errors.ts";
import { type SkillPlace, skillPlace } from "../../core/harnesses/roles/manage.ts";
import { roleNamed } from "../../core/harnesses/roles/names.ts";
import { ReportCommand } from "../command.ts";

/** A command about one added skill of a role. */
export abstract class SkillCommand extends ReportCommand {
  role = Option.String();
  name = Option.String();
  global = Option.Boolean("--global", false, { description: "In your own config folder, for every repo" });

  protected place(): SkillPlace {
    // A run can undo an agent's edits only inside the repo.
    if (this.global && process.env.SPECFLO_UNATTENDED) {
      throw new SpecfloError(
        "needs-person",
        "An unattended run cannot change your own prompts. Leave that to a person.",
      );
    }
    return skillPlace(this.global ? null : this.workspace().root, roleNamed(this.role), this.name);
  }
}
