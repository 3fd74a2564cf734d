import { firstLine } from "../../documents/values.ts";
import { SpecfloError } from "../../errors.ts";
import { builtInPrompts } from "./built-in.macro.ts" with { type: "macro" };
import { customLayers, customSkillNames, joinLayers, type Layer, promptText } from "./layers.ts";
import type { Role } from "./names.ts";

const BUILT_IN = new Map(Object.entries(builtInPrompts()));

export interface Prompt {
  readonly text: string;
  readonly layers: readonly Layer[];
}

export function layersOf(root: string | null, role: Role, skill?: string): Layer[] {
  const custom = customLayers(root, role, skill);
  const text = BUILT_IN.get(skill === undefined ? role : `${role}/${skill}`);
  if (text === undefined || custom[0]?.mode === "override") return custom;
  return [{ scope: "built-in", mode: "base", path: null, text: promptText(text) }, ...custom];
}

export function skillNames(root: string | null, role: Role): string[] {
  const builtIn = [...BUILT_IN.keys()].flatMap((key) => (key.startsWith(`${role}/`) ? key.slice(role.length + 1) : []));
  return [...new Set([...builtIn, ...customSkillNames(root, role)])].sort();
}

/** A role's instructions, followed by those of one of its skills. */
export function resolvePrompt(root: string | null, role: Role, skill?: string): Prompt {
  const extra = skill === undefined ? [] : layersOf(root, role, skill.toLowerCase());
  if (skill !== undefined && extra.length === 0) {
    const known = skillNames(root, role).join(", ") || "none";
    throw new SpecfloError(
      "not-found",
      `The ${role} has no skill "${firstLine(skill, 64)}" (it has: ${known}). \`specflo prompt add\` adds one.`,
    );
  }
  const layers = [...layersOf(root, role), ...extra];
  return { text: joinLayers(layers), layers };
}
