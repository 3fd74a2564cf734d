import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { listProjects } from "../projects/catalog.ts";
import { type ConfigUpdate, updateConfig } from "../workspace/config-edit.ts";
import { CONFIG_KEYS, type ConfigName } from "../workspace/config-keys.ts";
import { loadWorkspace, projectsFolder } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";

/** Sets one key from the text that was typed, or unsets it with `undefined`. */
export function changeSetting(root: string, name: ConfigName, typed: string | undefined, force: boolean): ConfigUpdate {
  if (name === "active_project") throw new SpecfloError("refused", "active_project is set by `specflo switch NAME`.");
  const { parse, accepts } = CONFIG_KEYS[name];
  const value = typed === undefined ? undefined : parse(typed);
  if (typed !== undefined && value === undefined) {
    throw new SpecfloError("invalid-input", `${name} must be ${accepts}, and "${firstLine(typed, 60)}" is not.`);
  }
  return transact(root, () => {
    const workspace = loadWorkspace(root);
    const update = updateConfig(workspace, { [name]: value });
    if (!force && projectsFolder(update.workspace) !== projectsFolder(workspace)) {
      const { projects, broken } = listProjects(workspace);
      const message = `${workspace.config.projects_dir} holds projects, and changing projects_dir moves none of them. Pass --force to change it anyway.`;
      if (projects.length + broken.length > 0) throw new SpecfloError("refused", message);
    }
    return { edits: update.edits, result: update };
  });
}
