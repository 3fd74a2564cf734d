// What a living spec has beyond entries: a count that keeps its IDs from being used again, and versions of its texts.
import { formatId, numberOf, prefixOf } from "../documents/ids.ts";
import { HIGHEST_KEY, LivingRequirement, versionOf } from "../specs/area.ts";
import type { Item } from "./items.ts";
import { type Outline, type Part, partsByName } from "./outline.ts";
import { renamedIn } from "./references.ts";
import type { Renames } from "./translate.ts";

const highestOf = (outline: Outline): number => Number(/\d+/.exec(partsByName(outline[0]).get(HIGHEST_KEY) ?? "") ?? 0);

/** For each file that counts, the last ID that it gave out, whose entry may be gone. */
export function highestIdsGiven(items: readonly Pick<Item, "id" | "outline">[]): string[] {
  const prefixes = new Map(items.map(({ id, outline }) => [outline, prefixOf(id)]));
  return [...prefixes].map(([outline, prefix]) => formatId(prefix, highestOf(outline)));
}

export function withHighestId(outline: Outline): Outline {
  const [settings] = outline;
  const highest = outline.reduce((most, { label }) => Math.max(most, numberOf(label ?? "") || 0), 0);
  if (!settings || highest <= highestOf(outline)) return outline;
  const raise = ([name, text]: Part): Part => [name, name === HIGHEST_KEY ? text.replace(/\d+/, `${highest}`) : text];
  return outline.with(0, { ...settings, parts: settings.parts.map(raise) });
}

/** The old and new version of each requirement whose text cites an ID that moves. `Proven` and `Base` name these. */
export function movedVersions(outline: Outline, renames: Renames): [string, string][] {
  const renamed = (text: string): string => renamedIn(text, renames);
  return outline.flatMap(({ entry }): [string, string][] => {
    if (!entry || renames.size === 0) return [];
    const requirement = new LivingRequirement("", entry);
    const { text, acceptance, scenarios, checks, files } = requirement;
    const moved = {
      text: renamed(text),
      acceptance: renamed(acceptance),
      scenarios: scenarios.map(renamed),
      checks,
      files,
    };
    return versionOf(moved) === versionOf(requirement) ? [] : [[versionOf(requirement), versionOf(moved)]];
  });
}
