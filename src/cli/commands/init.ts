import { Option } from "clipanion";
import { initWorkspace } from "../../core/workspace/init.ts";
import { CONFIG_FILE } from "../../core/workspace/workspace.ts";
import { type Report, ReportCommand } from "../command.ts";

export default class Init extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Create .specflo/config.yaml and the projects folder here",
    examples: [["Keep projects under specs/", "$0 init --projects-dir specs"]],
  });

  projectsDir = Option.String("--projects-dir", { description: "Where projects go (default: docs/projects)" });
  force = Option.Boolean("--force", false, { description: "Reset the settings of an existing config" });

  report(): Report {
    const { root, config } = initWorkspace(this.context.cwd, this);
    return {
      json: { root, projects_dir: config.projects_dir },
      text: `Wrote ${CONFIG_FILE}; projects go in ${config.projects_dir}.\nNext: Run \`specflo new "NAME"\`.`,
    };
  }
}
