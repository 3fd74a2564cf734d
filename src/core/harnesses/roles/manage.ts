import { isUtf8 } from "node:buffer";
import { join, sep } from "node:path";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { firstLine } from "../../documents/values.ts";
import { scalarText } from "../../documents/yaml-read.ts";
import { SpecfloError } from "../../errors.ts";
import { download, isTrustedUrl } from "../../release/download.ts";
import { readInput } from "../../workspace/files.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import { readUserConfig } from "../../workspace/user-config.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { physicalPath } from "../places.ts";
import { removeFile } from "../step.ts";
import { findEntryPath, projectPrompts, promptText, userPrompts } from "./layers.ts";
import { isSkillName, type Role } from "./names.ts";

export interface SkillPlace {
  readonly role: Role;
  readonly name: string;
  readonly path: string;
  readonly exists: boolean;
}

/** Where an added skill lives: in the repo of `root`, or with null in the user's config folder. */
export function skillPlace(root: string | null, role: Role, typed: string): SkillPlace {
  const name = typed.toLowerCase().replace(/\.md$/, "");
  if (!isSkillName(name)) {
    const rule = "A skill's name has up to 64 letters, digits, hyphens and underscores";
    throw new SpecfloError("invalid-input", `${rule}, unlike "${firstLine(typed, 70)}".`);
  }
  const prompts = root === null ? userPrompts() : projectPrompts(root);
  const folder = findEntryPath(prompts, role) ?? join(prompts, role);
  const found = findEntryPath(folder, `${name}.md`);
  const path = found ?? join(folder, `${name}.md`);
  if (root !== null && !physicalPath(path).startsWith(physicalPath(root) + sep)) {
    throw new SpecfloError("refused", `${path} links to outside the repo. Remove the link first.`);
  }
  return { role, name, path, exists: found !== null };
}

function registryUrl(workspace: Workspace | null, { role, name }: SkillPlace): string {
  const base = workspace?.config.prompt_registry ?? scalarText(readUserConfig().get("prompt_registry"));
  if (!base) throw new SpecfloError("no-source", "Give --source PATH or URL, or set prompt_registry in the config.");
  if (!/^https?:\/\//i.test(base)) throw new SpecfloError("invalid-input", "prompt_registry must be an https URL.");
  return `${base.trim().replace(/\/+$/, "")}/${role}/${name}.md`;
}

async function fetchText(url: string): Promise<string> {
  if (!isTrustedUrl(url)) {
    throw new SpecfloError("invalid-input", "An agent will follow this text, so it must come over https.");
  }
  const bytes = await download(url, MAX_SETTINGS_BYTES, "the address");
  if (!isUtf8(bytes))
    throw new SpecfloError("invalid-input", "That is not UTF-8 text. Nothing was changed; save it as UTF-8 first.");
  return bytes.toString();
}

export async function addSkill(
  workspace: Workspace | null,
  place: SkillPlace,
  { source = registryUrl(workspace, place), force }: { source?: string; force: boolean },
): Promise<void> {
  if (place.exists && !force) throw new SpecfloError("exists", `${place.path} exists. Pass --force to replace it.`);
  const text = /^[a-z]{2,}:\/\//i.test(source) ? await fetchText(source) : await readInput(source, MAX_SETTINGS_BYTES);
  if (promptText(text) === "" || /^\s*<(?:!doctype|html)\b/i.test(text)) {
    throw new SpecfloError("invalid-input", "The source is empty, or a web page. Name the markdown file itself.");
  }
  replaceFile(place.path, text);
}

export function removeSkill({ role, name, path, exists }: SkillPlace): void {
  const advice = `\`specflo prompt\` lists the skills; one in your own config folder needs --global.`;
  if (!exists) throw new SpecfloError("not-found", `The ${role} has no skill ${name} at ${path}. ${advice}`);
  removeFile(path);
}
