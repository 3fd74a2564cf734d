import { Option } from "clipanion";
import { type Report, ReportCommand } from "../../command.ts";
import { settingReport } from "../../pipeline/setting-report.ts";

export default class ConfigUnset extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Return one setting to its default",
    examples: [["Use the default time limit", "$0 config unset check_timeout"]],
  });

  key = Option.String();
  force = Option.Boolean("--force", false, { description: "Change projects_dir even though it holds projects" });

  report(): Report {
    return settingReport(this.workspace().root, this.key, undefined, this.force);
  }
}
