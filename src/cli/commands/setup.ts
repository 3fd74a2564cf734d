import { PI } from "../../core/harnesses/extension-install.ts";
import { installedPiWarning } from "../../core/harnesses/installed-pi.ts";
import { planSetup, planTestCommand, proposedTestCommand } from "../../core/harnesses/setup.ts";
import { foundHarnesses, namedTargets } from "../../core/harnesses/targets.ts";
import { shellQuote } from "../../core/workspace/child-process.ts";
import type { Report } from "../command.ts";
import { dryRunOption } from "../dry-run-option.ts";
import { AskingCommand } from "../harnesses/asking-command.ts";
import { carryOut } from "../harnesses/steps-report.ts";

const NONE_FOUND = "No harness was found, so no skills or hooks were installed. Name one with --harness.";

export default class Setup extends AskingCommand {
  static override usage = AskingCommand.Usage({
    category: "Set up",
    description: "Make this repo and the harnesses found ready: config, skills, hooks and a note",
    details: "It proposes a test_command, which --yes accepts. Run again, it changes nothing.",
    examples: [
      ["See what it would do", "$0 setup --dry-run"],
      ["Do it all without a question", "$0 setup --yes"],
    ],
  });

  dryRun = dryRunOption();

  async report(): Promise<Report> {
    const places = this.places();
    const words = this.harnesses.length > 0 ? this.harnesses : foundHarnesses(places).map(({ name }) => name);
    const targets = namedTargets(words, this.scopeOr("user"));
    const proposed = proposedTestCommand(places.project);
    const accepted = proposed !== null && (await this.accepts(proposed));
    const { config, skills, wiring } = planSetup(targets, places);
    const setting = accepted ? [planTestCommand(places.project, proposed)] : [];
    const report = carryOut([config, ...setting, ...skills, ...wiring], places, this.dryRun);

    const asksPi = !this.dryRun && targets.some(({ harness }) => harness === PI);
    const warning = targets.length === 0 ? NONE_FOUND : asksPi ? await installedPiWarning() : null;
    const lines = [
      proposed && !accepted && `Proposed: specflo config set test_command ${shellQuote(proposed)}`,
      !this.dryRun && 'Next: Start your agent and say "Start a new specflo project for ..."',
    ];
    return {
      ...report,
      json: { ...report.json, root: places.project, harnesses: words, proposed_test_command: proposed },
      text: [report.text, ...lines.filter(Boolean)].join("\n\n"),
      notes: (report.notes ?? []).concat(warning ?? []),
    };
  }

  private async accepts(command: string): Promise<boolean> {
    const questions = !this.dryRun && (await this.questions());
    return questions ? questions.confirm(`Use \`${command}\` as the test command that proves tasks?`) : this.yes;
  }
}
