import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { SpecfloError } from "../errors.ts";
import { updateConfig } from "./config-edit.ts";
import { CONFIG_KEYS, CONFIG_NAMES } from "./config-keys.ts";
import { CONFIG_FILE, loadWorkspace, projectsFolder, type Workspace } from "./workspace.ts";
import { transact } from "./writer.ts";

export interface InitOptions {
  readonly projectsDir?: string;
  /** Resets the known keys of an existing config. Comments and unknown keys stay. */
  readonly force?: boolean;
}

export function initWorkspace(root: string, { projectsDir, force }: InitOptions = {}): Workspace {
  const projects_dir = CONFIG_KEYS.projects_dir.parse(projectsDir ?? CONFIG_KEYS.projects_dir.fallback);
  if (projects_dir === undefined) throw new SpecfloError("invalid-input", "--projects-dir must not be blank.");
  return transact(root, () => {
    if (existsSync(join(root, CONFIG_FILE)) && !force) {
      throw new SpecfloError("exists", `${CONFIG_FILE} exists already. \`specflo init --force\` resets its settings.`);
    }
    const defaults = Object.fromEntries(CONFIG_NAMES.map((name) => [name, undefined]));
    const { edits, workspace } = updateConfig(loadWorkspace(root), { ...defaults, projects_dir, active_project: null });
    mkdirSync(projectsFolder(workspace), { recursive: true });
    return { edits, result: workspace };
  });
}
