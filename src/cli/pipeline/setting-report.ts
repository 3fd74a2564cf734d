import { yamlScalar } from "../../core/documents/yaml-edit.ts";
import { changeSetting } from "../../core/workflow/settings.ts";
import { configName } from "../../core/workspace/config-edit.ts";
import type { Report } from "../command.ts";

export function settingReport(root: string, typedKey: string, typedValue: string | undefined, force: boolean): Report {
  const key = configName(typedKey);
  const { workspace, notes } = changeSetting(root, key, typedValue, force);
  const value = workspace.config[key];
  return {
    json: { key, value },
    text: `${key}: ${yamlScalar(value)}${typedValue === undefined ? " (default)" : ""}`,
    notes,
  };
}
