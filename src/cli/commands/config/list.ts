import { firstLine } from "../../../core/documents/values.ts";
import { yamlScalar } from "../../../core/documents/yaml-edit.ts";
import { CONFIG_NAMES } from "../../../core/workspace/config-keys.ts";
import { type Report, ReportCommand } from "../../command.ts";

export default class ConfigList extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Set up",
    description: "Show every setting, its value and where that comes from",
    examples: [["See them all", "$0 config list"]],
  });

  report(): Report {
    const { config, raw, invalid } = this.workspace();
    const keys = CONFIG_NAMES.map((key) => {
      const source = invalid.includes(key) ? "invalid" : raw.has(key) ? "set" : "default";
      return { key, value: config[key], source } as const;
    });
    const unknown = [...raw.keys()].filter((key) => !Object.hasOwn(config, key));
    const suffix = { set: "", default: " (default)", invalid: " (invalid, using default)" };
    const lines = keys.map(
      ({ key, value, source }) =>
        `${key}: ${typeof value === "string" ? firstLine(value) : yamlScalar(value)}${suffix[source]}`,
    );
    if (unknown.length > 0) lines.push("", `Unknown to specflo, and left alone: ${unknown.join(", ")}`);
    return { json: { keys, unknown }, text: lines.join("\n") };
  }
}
