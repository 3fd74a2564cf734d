import { attempt, SpecfloError } from "../../core/errors.ts";
import { MEMORY_SNIPPET } from "../../core/harnesses/memory-snippet.ts";
import { openProjectIfAny } from "../../core/projects/catalog.ts";
import { PHASES } from "../../core/projects/project.ts";
import { nextStep } from "../../core/workflow/next-step.ts";
import { type Report, ReportCommand } from "../command.ts";
import { guideText } from "../pipeline/guide-text.ts";
import { cliOf, loadAllCommands } from "../registry.ts";

export default class Guide extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Orient a fresh agent: the pipeline, the commands and what to do here",
    examples: [["Anywhere, even before init", "$0 guide"]],
  });

  async report(): Promise<Report> {
    const here = this.situation();
    if (!this.json)
      return {
        json: null,
        text: guideText(
          here.phase ? `${here.active_project} is in its ${here.phase} phase. ${here.next_step}` : here.next_step,
        ),
      };
    const classes = (await loadAllCommands()).filter(({ usage }) => usage);
    const cli = cliOf(classes);
    const commands = classes.map((command) => {
      const name = command.paths?.[0]?.join(" ") ?? "";
      const { category, description } = command.usage ?? {};
      const args = cli.definition(command)?.usage.slice(`specflo ${name} `.length);
      return {
        name,
        group: category === "Set up" || category === "Harnesses" ? "setup" : "workflow",
        args,
        summary: description,
      };
    });
    return { json: { pipeline: PHASES, commands, memory_snippet: MEMORY_SNIPPET, ...here }, text: "" };
  }

  private situation(): {
    initialized: boolean;
    next_action: string;
    next_step: string;
    active_project?: string;
    phase?: string;
  } {
    const found = attempt(() => {
      const workspace = this.workspaceIfAny();
      if (!workspace)
        return {
          initialized: false,
          next_action: "init",
          next_step: "specflo is not set up. Run `specflo setup`, or `specflo init` for the CLI alone.",
        };
      const files = openProjectIfAny({ workspace, name: this.context.project });
      if (!files)
        return { initialized: true, next_action: "new", next_step: 'No project is active. Run `specflo new "NAME"`.' };
      const { slug, phase } = files.project;
      return { initialized: true, next_action: phase, active_project: slug, phase, next_step: nextStep(files).text };
    });
    return found instanceof SpecfloError ? { initialized: true, next_action: "new", next_step: found.message } : found;
  }
}
