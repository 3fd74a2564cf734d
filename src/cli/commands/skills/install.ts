import { Option } from "clipanion";
import { planShims } from "../../../core/harnesses/roles/shims.ts";
import { planSkills } from "../../../core/harnesses/skills/plan.ts";
import { hasSkillScope, skillTargets, type Target } from "../../../core/harnesses/targets.ts";
import type { Report } from "../../command.ts";
import { AskingCommand } from "../../harnesses/asking-command.ts";
import { carryOut } from "../../harnesses/steps-report.ts";

export default class SkillsInstall extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Harnesses",
    description: "Install the workflow skills into the harnesses found",
    details: "It adds only what is missing. On a terminal it asks which harnesses, and in which scope (default user).",
    examples: [["Into this repo, for Claude Code", "$0 skills install --harness claude-code:project --no-input"]],
  });

  force = Option.Boolean("--force", false, { description: "Replace copies that differ too, keeping a backup" });
  agents = Option.Boolean("--agents", false, { description: "Also write a subagent for each role" });

  async report(): Promise<Report> {
    const places = this.places();
    const targets = await this.targets();
    const shims = this.agents ? planShims("install", targets, places, this.force) : [];
    return carryOut([...planSkills("install", targets, places, this.force), ...shims], places);
  }

  private async targets(): Promise<Target[]> {
    const offered = skillTargets(this.harnesses, this.scopeOr("user"), this.places());
    const questions = this.harnesses.length === 0 && (await this.questions());
    if (!questions) return offered;
    const names = await questions.askHarnesses(offered.map(({ harness }) => harness));
    const scope = this.scopeFlag === undefined ? await questions.askScope() : this.scopeOr("user");
    return offered
      .filter(({ harness }) => names.includes(harness.name))
      .map(({ harness }) => ({ harness, scope: hasSkillScope({ harness, scope }) ? scope : "user" }));
  }
}
