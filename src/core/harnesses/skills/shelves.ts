import { type Places, physicalPath, type Scope } from "../places.ts";
import { type Harness, skillFolders } from "../table.ts";
import type { Target } from "../targets.ts";
import { inspectSkills, type SkillCopy } from "./inspect.ts";

/** One skills folder, with the harnesses that it serves. */
export interface Shelf {
  readonly folder: string;
  readonly scope: Scope;
  readonly harnesses: Harness[];
  readonly copies: readonly SkillCopy[];
}

export const isStocked = ({ copies }: Shelf): boolean => copies.some(({ condition }) => condition !== "absent");

/**
 * The folders that serve these targets, each once. A harness is served by the folders it reads that hold our skills
 * already, else by one chosen for another harness, else by the one it prefers.
 */
export function shelvesFor(targets: readonly Target[], places: Places): Shelf[] {
  const seen = new Map<string, Shelf>();
  const shelfAt = (folder: string, scope: Scope): Shelf =>
    seen.getOrInsertComputed(physicalPath(folder), () => ({
      folder,
      scope,
      harnesses: [],
      copies: inspectSkills(folder),
    }));

  for (const { harness, scope } of targets) {
    const read = skillFolders(harness, scope, places).map((folder) => shelfAt(folder, scope));
    const stocked = read.filter(isStocked);
    const shared = read.filter(({ harnesses }) => harnesses.length > 0);
    for (const shelf of stocked.length > 0 ? stocked : [...shared, ...read].slice(0, 1)) {
      if (!shelf.harnesses.includes(harness)) shelf.harnesses.push(harness);
    }
  }
  return [...seen.values()].filter(({ harnesses }) => harnesses.length > 0);
}
