import { Option } from "clipanion";
import { type SkillPlace, skillPlace } from "../../core/harnesses/roles/manage.ts";
import { roleNamed } from "../../core/harnesses/roles/names.ts";
import { ReportCommand } from "../command.ts";

/** A command about one added skill of a role. */
export abstract class SkillCommand extends ReportCommand {
  role = Option.String();
  name = Option.String();
  global = Option.Boolean("--global", false, { description: "In your own config folder, for every repo" });

  protected place(): SkillPlace {
    return skillPlace(this.global ? null : this.workspace().root, roleNamed(this.role), this.name);
  }
}
