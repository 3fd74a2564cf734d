import { Option } from "clipanion";
import { planShims } from "../../../core/harnesses/roles/shims.ts";
import { planSkills } from "../../../core/harnesses/skills/plan.ts";
import { skillTargets } from "../../../core/harnesses/targets.ts";
import type { Report } from "../../command.ts";
import { AskingCommand } from "../../harnesses/asking-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class SkillsUpdate extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Harnesses",
    description: "Bring installed skills up to this version",
    details: "An edited skill, or one from the Python specflo, is replaced only with --force. A symlink never is.",
    examples: [["Update the copies in this repo", "$0 skills update --scope project"]],
  });

  force = Option.Boolean("--force", false, { description: "Replace edited copies too, keeping a backup" });

  report(): Report {
    const places = this.places();
    const targets = skillTargets(this.harnesses, this.scopeOr("user"), places);
    const shims = planShims("update", targets, places, this.force);
    return carryOut([...planSkills("update", targets, places, this.force), ...shims], places);
  }
}
