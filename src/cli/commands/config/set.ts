import { Option } from "clipanion";
import { type Report, ReportCommand } from "../../command.ts";
import { settingReport } from "../../pipeline/setting-report.ts";

export default class ConfigSet extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Change one setting",
    examples: [["Name the test suite", '$0 config set test_command "npm test"']],
  });

  key = Option.String();
  value = Option.String();
  force = Option.Boolean("--force", false, { description: "Change projects_dir even though it holds projects" });

  report(): Report {
    return settingReport(this.workspace().root, this.key, this.value, this.force);
  }
}
