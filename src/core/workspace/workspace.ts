import { existsSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { MAX_SETTINGS_BYTES } from "../documents/limits.ts";
import { type Mapping, readMapping } from "../documents/yaml-read.ts";
import { SpecfloError } from "../errors.ts";
import { CONFIG_KEYS, CONFIG_NAMES, type Config, type ConfigName } from "./config-keys.ts";
import { readText } from "./files.ts";

export const CONFIG_FILE = ".specflo/config.yaml";

export interface Workspace {
  readonly root: string;
  readonly config: Config;
  /** Keys whose value in the file was not accepted, and which read as their default. */
  readonly invalid: readonly ConfigName[];
  /** The file's own keys and values, unknown ones included. */
  readonly raw: Mapping;
  readonly configText: string;
}

/** The nearest folder at or above `cwd` that holds a specflo config. */
export function findRoot(cwd: string): string | null {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, CONFIG_FILE))) return folder;
    if (dirname(folder) === folder) return null;
  }
}

export function openWorkspace(cwd: string): Workspace {
  const root = findRoot(cwd);
  if (root === null) {
    throw new SpecfloError("not-initialized", "specflo is not set up here. Run `specflo init` at the top of the repo.");
  }
  return loadWorkspace(root);
}

/** A root with no config file gets the defaults. */
export function loadWorkspace(root: string): Workspace {
  return parseWorkspace(root, readText(join(root, CONFIG_FILE), CONFIG_FILE, MAX_SETTINGS_BYTES) ?? "");
}

export function parseWorkspace(root: string, configText: string): Workspace {
  const raw = readMapping(configText, { file: CONFIG_FILE });
  const config: Record<string, unknown> = {};
  const invalid: ConfigName[] = [];
  for (const name of CONFIG_NAMES) {
    const { parse, fallback } = CONFIG_KEYS[name];
    const value = raw.has(name) ? parse(raw.get(name)) : fallback;
    if (value === undefined) invalid.push(name);
    config[name] = value === undefined ? fallback : value;
  }
  return { root, config: config as Config, invalid, raw, configText };
}

export function projectsFolder({ root, config }: Workspace): string {
  return resolve(root, config.projects_dir);
}

/** The folders, from the root, that hold specflo's records and no code. */
export function ownFolders(workspace: Workspace): string[] {
  const { root, config } = workspace;
  const folders = [config.projects_dir, config.specs_dir].map((folder) => fromRoot(workspace, resolve(root, folder)));
  return [dirname(CONFIG_FILE), ...folders.filter((folder) => folder !== "" && !folder.startsWith(".."))];
}

/** A path as people and git see it: from the root, with forward slashes. */
export function fromRoot({ root }: Pick<Workspace, "root">, path: string): string {
  const inside = path.startsWith(root + sep) ? path.slice(root.length + 1) : relative(root, path);
  return sep === "/" ? inside : inside.replaceAll(sep, "/");
}
