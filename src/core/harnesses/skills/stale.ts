import { readFileSync } from "node:fs";
import { isFolder, placesAt, SCOPES, type Scope } from "../places.ts";
import { HARNESSES, skillFolders } from "../table.ts";
import { bundledHashes } from "./bundled.macro.ts" with { type: "macro" };
import type { Condition, SkillCopy } from "./inspect.ts";

const HASHES: readonly { name: string; hash: string }[] = bundledHashes();

/** The one line that says installed skills are behind, or null. It runs after every command, so it is kept cheap. */
export async function staleNotice(cwd: string): Promise<string | null> {
  const places = placesAt(cwd);
  for (const scope of SCOPES) {
    for (const folder of new Set(HARNESSES.flatMap((harness) => skillFolders(harness, scope, places)))) {
      if (!isFolder(folder) || HASHES.every(({ name, hash }) => !lacks(`${folder}/${name}/SKILL.md`, hash))) continue;
      const advice = updateAdvice((await import("./inspect.ts")).inspectSkills(folder), scope);
      if (advice) return `The specflo skills in ${folder} ${advice.why}. Run \`${advice.command}\`.`;
    }
  }
  return null;
}

/** Null when none of the copies is behind. */
export function updateAdvice(copies: readonly SkillCopy[], scope: Scope): { why: string; command: string } | null {
  const some = (wanted: Condition): boolean => copies.some(({ condition }) => condition === wanted);
  if (some("python")) return { why: "come from the Python specflo", command: skillsCommand("update", scope, true) };
  return some("stale") ? { why: "are out of date", command: skillsCommand("update", scope, false) } : null;
}

export function skillsCommand(verb: string, scope: Scope, force: boolean): string {
  return `specflo skills ${verb}${scope === "project" ? " --scope project" : ""}${force ? " --force" : ""}`;
}

function lacks(file: string, hash: string): boolean {
  try {
    return !readFileSync(file, "latin1").includes(hash);
  } catch {
    return false;
  }
}
