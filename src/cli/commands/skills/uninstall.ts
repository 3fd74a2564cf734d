import { Option } from "clipanion";
import { planShims } from "../../../core/harnesses/roles/shims.ts";
import { planSkills } from "../../../core/harnesses/skills/plan.ts";
import { skillTargets } from "../../../core/harnesses/targets.ts";
import type { Report } from "../../command.ts";
import { AskingCommand } from "../../harnesses/asking-command.ts";
import { shortPath } from "../../harnesses/short-path.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class SkillsUninstall extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Harnesses",
    description: "Remove the skills and subagents that specflo installed",
    details: "An edited skill is removed only with --force. Files of your own beside a skill stay.",
    examples: [["Remove them from pi without a question", "$0 skills uninstall --harness pi --yes"]],
  });

  force = Option.Boolean("--force", false, { description: "Remove edited copies too, keeping a backup" });

  async report(): Promise<Report> {
    const places = this.places();
    const targets = skillTargets(this.harnesses, this.scopeOr("user"), places);
    const steps = planSkills("uninstall", targets, places, this.force);
    const folders = new Set(steps.filter(({ apply }) => apply).map(({ shelf }) => shortPath(shelf.folder, places)));
    const questions = folders.size > 0 && (await this.questions());
    if (questions && !(await questions.confirm(`Remove specflo's skills from ${[...folders].join(", ")}?`))) {
      throw questions.cancelled();
    }
    return carryOut([...steps, ...planShims("uninstall", targets, places, this.force)], places);
  }
}
