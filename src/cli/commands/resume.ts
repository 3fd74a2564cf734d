import { Option } from "clipanion";
import { resumeProject } from "../../core/workflow/lifecycle.ts";
import { nextStep } from "../../core/workflow/next-step.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Resume extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Projects",
    description: "Pick a shelved project back up, and make it active",
    examples: [["By name", "$0 resume order-export"]],
  });

  name = Option.String({ name: "project", required: false });

  report(): Report {
    const { draft, notes } = resumeProject(
      this.target(this.name),
      this.name !== undefined || this.context.project === null,
    );
    const { slug, status, phase } = draft.project;
    return {
      json: { slug, status },
      text: `Resumed ${slug} in its ${phase} phase.\nNext: ${nextStep(draft).text}`,
      notes,
    };
  }
}
