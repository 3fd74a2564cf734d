import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { bodyStartOf } from "../../documents/front-matter.ts";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { unreadable } from "../../errors.ts";
import { listFolder, readText } from "../../workspace/files.ts";
import { userConfigFolder } from "../../workspace/user-config.ts";
import { isSkillName, type Role } from "./names.ts";

/** One source of a prompt's text. */
export interface Layer {
  readonly scope: "built-in" | "user" | "project";
  readonly mode: "base" | "override" | "extend";
  readonly path: string | null;
  readonly text: string;
}

export const userPrompts = (): string => join(userConfigFolder(), "prompts");
export const projectPrompts = (root: string): string => join(root, ".specflo", "prompts");

/** The lower layer first. `root` is null outside a workspace. */
function promptFolders(root: string | null): (readonly [Layer["scope"], string])[] {
  return [["user", userPrompts()], ...(root === null ? [] : [["project", projectPrompts(root)] as const])];
}

/** The path of a name in a folder, in whatever case it was saved. */
export function findEntryPath(folder: string, name: string): string | null {
  const found = listFolder(folder).find((item) => item.name.toLowerCase() === name);
  return found ? join(folder, found.name) : null;
}

/** A file's text as a model should see it. */
export function promptText(text: string): string {
  const lines = text.replace(/\r\n?/g, "\n");
  return lines.slice(bodyStartOf(lines)).trim();
}

function readLayer(root: string | null, scope: Layer["scope"], mode: Layer["mode"], path: string | null): Layer[] {
  const text = path && promptText(readText(path, path, MAX_SETTINGS_BYTES) ?? "");
  if (!path || !text) return [];
  // Otherwise a repo could have any file of the user's sent to a model.
  if (scope === "project" && root && !realpathSync(path).startsWith(realpathSync(root) + sep)) {
    throw unreadable(path, null, "it links to a file outside the repo. Copy the text in instead.");
  }
  return [{ scope, mode, path, text }];
}

/** The override that wins, if there is one, and then every extension. Blank files count as absent. */
export function customLayers(root: string | null, role: Role, skill?: string): Layer[] {
  const layersOf = (mode: Layer["mode"], suffix: string): Layer[] =>
    promptFolders(root).flatMap(([scope, prompts]) => {
      const folder = skill === undefined ? prompts : findEntryPath(prompts, role);
      return readLayer(root, scope, mode, folder && findEntryPath(folder, (skill ?? role) + suffix));
    });
  return [...layersOf("override", ".override.md").slice(-1), ...layersOf("extend", ".md")];
}

export function customSkillNames(root: string | null, role: Role): string[] {
  return promptFolders(root).flatMap(([, prompts]) => {
    const folder = findEntryPath(prompts, role);
    const names = (folder ? listFolder(folder) : []).map(({ name }) => name.toLowerCase());
    return names.flatMap((name) => /^(.*?)(?:\.override)?\.md$/.exec(name)?.[1] ?? []).filter(isSkillName);
  });
}

export const joinLayers = (layers: readonly Layer[]): string => layers.map(({ text }) => text).join("\n\n---\n\n");

/** For an agent that has its instructions from an installed skill, and so lacks only what users have added. */
export function customInstructions(root: string, role: Role, skill?: string): string | null {
  const layers = [...customLayers(root, role), ...(skill ? customLayers(root, role, skill) : [])];
  if (layers.length === 0) return null;
  const rank = layers.some(({ mode }) => mode === "override") ? "in place of" : "beside";
  return `Follow these instructions for the ${role}, ${rank} your usual ones:\n${joinLayers(layers)}`;
}
