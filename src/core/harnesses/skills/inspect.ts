import { join } from "node:path";
import { attempt } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import { isFolder } from "../places.ts";
import { isLater, isLink } from "../step.ts";
import { bundledSkills } from "./bundled.macro.ts" with { type: "macro" };
import type { BundledSkill } from "./bundled.macro.ts";
import { contentHash, hasPythonStamp, readStamp } from "./stamp.ts";

const SKILLS: readonly BundledSkill[] = bundledSkills();

/** How an installed copy stands, and the state that `skills status` reports for it. */
export const STATES = {
  absent: "not-installed",
  current: "up-to-date",
  newer: "up-to-date",
  stale: "update-available",
  /** The Python specflo's hash cannot be checked here, so its copy may hold edits. */
  python: "update-available",
  edited: "locally-modified",
  linked: "locally-modified",
  unstamped: "locally-modified",
} as const;

export type Condition = keyof typeof STATES;

export interface SkillCopy {
  readonly skill: BundledSkill;
  /** The skill's own folder. */
  readonly path: string;
  readonly condition: Condition;
  readonly version: string | null;
}

export const skillFile = (path: string): string => join(path, "SKILL.md");

export function inspectSkills(folder: string): SkillCopy[] {
  const present = isFolder(folder);
  return SKILLS.map((skill) => {
    const path = join(folder, skill.name);
    return { skill, path, version: null, ...(present ? examine(skill, path) : { condition: "absent" }) };
  });
}

function examine(skill: BundledSkill, path: string): { condition: Condition; version?: string } {
  if (isLink(path) || (isFolder(path) && isLink(skillFile(path)))) return { condition: "linked" };
  const text = attempt(() => readText(skillFile(path)));
  if (text === null) return { condition: "absent" };
  if (typeof text !== "string") return { condition: "unstamped" };
  const stamp = readStamp(text);
  if (!stamp) return { condition: hasPythonStamp(text) ? "python" : "unstamped" };
  const [hash, { version }] = [contentHash(text), stamp];
  if (hash === contentHash(skill.text)) return { condition: "current", version };
  if (hash !== stamp.hash) return { condition: "edited", version };
  return { condition: isLater(version) ? "newer" : "stale", version };
}
