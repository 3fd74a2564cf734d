import { Option } from "clipanion";
import { configName } from "../../../core/workspace/config-edit.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class ConfigGet extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Print one setting, bare",
    examples: [["Use it in a script", "$0 config get projects_dir"]],
  });

  key = Option.String();

  report(): Report {
    const key = configName(this.key);
    const value = this.workspace().config[key];
    return { json: { key, value }, text: `${value ?? ""}\n` };
  }
}
