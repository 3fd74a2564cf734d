import { join } from "node:path";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { CONFIG_KEYS } from "../../../core/workspace/config-keys.ts";
import { readUserConfig, userConfigFolder } from "../../../core/workspace/user-config.ts";
import { CONFIG_FILE, findRoot, loadWorkspace } from "../../../core/workspace/workspace.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok, warning } from "../row.ts";

function repoConfig(cwd: string): Finding[] {
  const root = findRoot(cwd);
  if (root === null) return [warning("specflo is not set up in this folder.", "specflo setup")];
  const workspace = attempt(() => loadWorkspace(root));
  if (workspace instanceof SpecfloError) return [fault(workspace.message, editCommand(join(root, CONFIG_FILE)))];
  if (workspace.invalid.length === 0) return [ok(CONFIG_FILE)];
  return workspace.invalid.map((name) =>
    fault(`${name} in ${CONFIG_FILE} must be ${CONFIG_KEYS[name].accepts}.`, `specflo config unset ${name}`),
  );
}

function userConfig(): Finding[] {
  const config = attempt(readUserConfig);
  if (!(config instanceof SpecfloError)) return [];
  return [fault(config.message, editCommand(join(userConfigFolder(), "config.yaml")))];
}

export default {
  name: "config",
  order: 30,
  examine: ({ cwd }): Finding[] => [...repoConfig(cwd), ...userConfig()],
} satisfies DoctorRow;
