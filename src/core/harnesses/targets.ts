import { join } from "node:path";
import { SpecfloError, usageError } from "../errors.ts";
import { isFolder, type Places, SCOPES, type Scope } from "./places.ts";
import { HARNESSES, type Harness } from "./table.ts";

/** A harness, and whether to install for the user or into the repo. */
export interface Target {
  readonly harness: Harness;
  readonly scope: Scope;
}

const KNOWN = HARNESSES.map(({ name }) => name).join(", ");

/** By its name or its program's, in any case. */
export function harnessNamed(typed: string): Harness {
  const word = typed.trim().toLowerCase();
  const harness = HARNESSES.find(({ name, program }) => name === word || program === word);
  if (!harness) throw new SpecfloError("not-found", `No harness is named "${typed}". Known: ${KNOWN}.`);
  return harness;
}

export function scopeNamed(typed: string): Scope {
  const scope = SCOPES.find((known) => known === typed.trim().toLowerCase());
  if (!scope) throw usageError(`A scope is user or project, not "${typed}".`);
  return scope;
}

/** Reads `NAME[:SCOPE]` words. */
export function namedTargets(words: readonly string[], scope: Scope): Target[] {
  const targets = words.map((word) => {
    const [, name = "", ownScope] = /^([^:]*)(?::(.*))?$/s.exec(word) ?? [];
    return { harness: harnessNamed(name), scope: ownScope === undefined ? scope : scopeNamed(ownScope) };
  });
  return HARNESSES.flatMap((harness) =>
    SCOPES.flatMap((scope) => targets.find((target) => target.harness === harness && target.scope === scope) ?? []),
  );
}

/** Runs nothing: asking a harness for its version would create its folder. */
export function isFound(harness: Harness, { home, project }: Places): boolean {
  const folders = [
    harness.userFolder(home),
    ...(harness.traces ?? []).map((name) => join(home, name)),
    ...(harness.projectFolder ? [join(project, harness.projectFolder)] : []),
  ];
  return folders.some(isFolder) || Bun.which(harness.program) !== null;
}

export function foundHarnesses(places: Places): Harness[] {
  return HARNESSES.filter((harness) => isFound(harness, places));
}

export function requireFound(harness: Harness, places: Places): void {
  if (isFound(harness, places)) return;
  const advice = `Install it, or create ${harness.userFolder(places.home)}.`;
  throw new SpecfloError("missing-harness", `${harness.title} was not found on this machine. ${advice}`);
}

export function hasSkillScope({ harness, scope }: Target): boolean {
  return scope === "user" || harness.projectSkills.length > 0;
}

/** The named harnesses, or all that are found and have the scope. */
export function skillTargets(words: readonly string[], scope: Scope, places: Places): Target[] {
  const named = namedTargets(words, scope);
  for (const target of named) {
    requireFound(target.harness, places);
    if (hasSkillScope(target)) continue;
    const { title, name } = target.harness;
    throw new SpecfloError("no-scope", `${title} takes skills for the user only. Use --harness ${name}:user.`);
  }
  if (named.length > 0) return named;
  const found = foundHarnesses(places).map((harness) => ({ harness, scope }));
  if (found.some(hasSkillScope)) return found.filter(hasSkillScope);
  const message = `No harness that takes ${scope} skills was found. Install one of ${KNOWN}, then try again.`;
  throw new SpecfloError("missing-harness", message);
}
