import type { Entry } from "../documents/document.ts";
import { parseIdList } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { listProjects } from "./catalog.ts";
import type { Traced } from "./entries.ts";
import { ProjectFiles } from "./project-files.ts";

/** What a project's requirement does to a living one. */
export interface LivingLink {
  readonly requirement: Traced;
  readonly verb: "modifies" | "removes";
  /** Null when the field names none, as after an import that could not find it. */
  readonly target: string | null;
  /** The version of the living requirement that the change was written against. */
  readonly base: string | null;
}

export const LINK_VERBS = ["removes", "modifies"] as const;

export function linkOf(requirement: Traced): LivingLink | null {
  const { entry } = requirement;
  const verb = LINK_VERBS.find((key) => entry.stored(key));
  if (!verb) return null;
  const [target = null] = parseIdList(entry.stored(verb) ?? "");
  return { requirement, verb, target, base: entry.stored("base")?.toLowerCase().match(/\w+/)?.[0] ?? null };
}

/** The links of a project's active requirements. A spec that has neither word is not parsed. */
export function livingLinks(files: ProjectFiles): LivingLink[] {
  if (!/(?:modifies|removes)\W{0,4}[:\uff1a]/i.test(files.text("spec.md") ?? "")) return [];
  return files.requirements.flatMap((requirement) => (requirement.active && linkOf(requirement)) || []);
}

/** A sentence for each living requirement that this project and another unarchived one both change. */
export function overlapWarnings(files: ProjectFiles): string[] {
  const own = Map.groupBy(livingLinks(files), ({ target }) => target);
  own.delete(null);
  if (own.size === 0) return [];
  const { workspace } = files;
  return listProjects(workspace).projects.flatMap(({ slug }) => {
    const links = slug === files.slug ? [] : attempt(() => livingLinks(new ProjectFiles(workspace, slug)));
    return (links instanceof SpecfloError ? [] : links).flatMap(({ requirement, verb, target }) =>
      (own.get(target) ?? []).map(
        (mine) =>
          `${mine.requirement.id} ${mine.verb} ${target}, which ${slug}/${requirement.id} also ${verb}. Whichever is archived second must take in the first.`,
      ),
    );
  });
}

/** An entry from another tool may lack links that the tool does not have. */
export function isImported(entry: Entry): boolean {
  return entry.stored("imported") !== undefined;
}

/** The key in project.md that says where an imported project came from. */
export const IMPORTED_KEY = "imported_from";
