import { attempt, SpecfloError } from "../errors.ts";
import { type LivingLink, livingLinks } from "../projects/living-links.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { type LivingRequirement, versionOf } from "./area.ts";
import { areaOfId } from "./area-name.ts";
import { findInArea, readArea } from "./store.ts";

export function isStale({ base }: LivingLink, living: LivingRequirement): boolean {
  return base !== versionOf(living);
}

/** A sentence for each of a project's changes that `archive` would refuse, since its living requirement has moved on. */
export function outdatedBases(files: ProjectFiles): string[] {
  const areas = new Map<string, ReturnType<typeof readArea>>();
  return livingLinks(files).flatMap((link) => {
    const { requirement, verb, target } = link;
    if (target === null) return [];
    const living = attempt(() => {
      const area = areas.getOrInsertComputed(areaOfId(target) ?? "", (name) => readArea(files.workspace, name));
      return findInArea(area, target);
    });
    const subject = `${requirement.id} ${verb} ${target}`;
    if (living instanceof SpecfloError) return `${subject}. ${living.message}`;
    if (!isStale(link, living)) return [];
    const cause = link.base === null ? "but records no version of it" : "which has changed since";
    return `${subject}, ${cause}. Read \`specflo spec show ${target}\`, then run \`specflo requirement edit ${requirement.id} --${verb} ${target}\`.`;
  });
}
