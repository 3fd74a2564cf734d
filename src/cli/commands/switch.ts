import { Option } from "clipanion";
import { switchProject } from "../../core/workflow/lifecycle.ts";
import { type Report, ReportCommand } from "../command.ts";

export default class Switch extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Make another project active",
    examples: [["By slug or by name", "$0 switch order-export"]],
  });

  name = Option.String({ name: "project" });

  report(): Report {
    const { slug, notes } = switchProject(this.workspace().root, this.name);
    return { json: { slug }, text: `Switched to ${slug}.`, notes };
  }
}
