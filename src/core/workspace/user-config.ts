import { homedir } from "node:os";
import { join } from "node:path";
import { MAX_SETTINGS_BYTES } from "../documents/limits.ts";
import { type Mapping, readMapping } from "../documents/yaml-read.ts";
import { readText } from "./files.ts";

export function userConfigFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "specflo");
}

/** The user's own settings. Only these and flags may loosen a permission; a repo's config never does. */
export function readUserConfig(): Mapping {
  const file = join(userConfigFolder(), "config.yaml");
  return readMapping(readText(file, file, MAX_SETTINGS_BYTES) ?? "", { file });
}
