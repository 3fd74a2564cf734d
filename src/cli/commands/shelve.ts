import { Option } from "clipanion";
import { shelveProject } from "../../core/workflow/lifecycle.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Shelve extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Projects",
    description: "Set a project aside, keeping its phase",
    examples: [["Say why", '$0 shelve --reason "Waiting for the vendor"']],
  });

  name = Option.String({ name: "project", required: false });
  reason = Option.String("--reason", "", { description: "Why it is set aside" });

  report(): Report {
    const { slug, status } = shelveProject(this.target(this.name), this.reason).draft.project;
    return {
      json: { slug, status, reason: this.reason },
      text: `Shelved ${slug}. \`specflo resume ${slug}\` picks it back up.`,
    };
  }
}
