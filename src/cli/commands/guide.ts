import { attempt, SpecfloError } from "../../core/errors.ts";
import { MEMORY_SNIPPET } from "../../core/harnesses/memory-snippet.ts";
import { openProjectIfAny } from "../../core/projects/catalog.ts";
import { PHASES } from "../../core/projects/project.ts";
import { nextStep } from "../../core/workflow/next-step.ts";
import { type Report, ReportCommand } from "../command.ts";
import { nameOf, synopsisOf } from "../help/manual.ts";
import { guideText } from "../pipeline/guide-text.ts";

export default class Guide extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Orient a fresh agent: the pipeline, the commands and what to do here",
    examples: [["Anywhere, even before init", "$0 guide"]],
  });

  async report(): Promise<Report> {
    const here = this.situation();
    const { CATALOG } = await import("../help/catalog.ts");
    const commands = CATALOG.map((manual) => ({
      name: nameOf(manual),
      group: manual.category === "Set up" || manual.category === "Harnesses" ? "setup" : "workflow",
      args: synopsisOf(manual),
      summary: manual.description,
    }));
    const standing = here.phase ? `${here.active_project} is in its ${here.phase} phase. ` : "";
    return {
      json: { pipeline: PHASES, commands, memory_snippet: MEMORY_SNIPPET, ...here },
      text: () => guideText(CATALOG, standing + here.next_step),
    };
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
