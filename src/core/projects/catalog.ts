import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { listFolder, readText } from "../workspace/files.ts";
import { fromRoot, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import { PROJECT_FILE, type Project, parseProject } from "./project.ts";
import { ProjectFiles } from "./project-files.ts";
import { isFolderName, slugify } from "./slug.ts";

/** Which project a command is about: the one named, or else the active one. */
export interface Target {
  readonly workspace: Workspace;
  readonly name: string | null;
}

export interface Catalog {
  readonly projects: readonly Project[];
  readonly broken: readonly { readonly slug: string; readonly error: SpecfloError }[];
}

/** Every project in a folder, by folder name. One that cannot be read does not hide the others. */
export function listProjects(workspace: Workspace, folder: string = projectsFolder(workspace)): Catalog {
  const projects: Project[] = [];
  const broken: Catalog["broken"][number][] = [];
  const prefix = fromRoot(workspace, folder) || ".";
  const slugs = listFolder(folder).flatMap((item) => (item.isFile() ? [] : [item.name]));
  for (const slug of slugs.sort()) {
    const label = `${prefix}/${slug}/${PROJECT_FILE}`;
    const project = attempt(() => {
      const text = readText(`${folder}/${slug}/${PROJECT_FILE}`, label);
      return text === null ? null : parseProject(text, label, slug);
    });
    if (project instanceof SpecfloError) broken.push({ slug, error: project });
    else if (project) projects.push(project);
  }
  return { projects, broken };
}

/** No slug starts with `_`, so no project can take this folder. */
export function archiveFolder(workspace: Workspace): string {
  return join(projectsFolder(workspace), "_archive");
}

/** Oldest first. Each one's slug is its dated folder name. */
export function listArchived(workspace: Workspace): Catalog {
  return listProjects(workspace, archiveFolder(workspace));
}

export function isArchived({ workspace, dir }: ProjectFiles): boolean {
  return dirname(dir) === archiveFolder(workspace);
}

/** By its dated folder name, or the latest that had this slug or name. */
function findArchived(workspace: Workspace, typed: string): string | null {
  if (isFolderName(typed) && existsSync(join(archiveFolder(workspace), typed, PROJECT_FILE))) return typed;
  const wanted = slugify(typed);
  const fits = ({ name, keys }: Project): boolean => keys.get("slug") === wanted || slugify(name) === wanted;
  return (wanted !== "" && listArchived(workspace).projects.findLast(fits)?.slug) || null;
}

export function isProject(workspace: Workspace, slug: string): boolean {
  return isFolderName(slug) && existsSync(join(projectsFolder(workspace), slug, PROJECT_FILE));
}

/** A project's folder name, from that name itself, the project's name, or anything with the same slug. */
export function findSlug(workspace: Workspace, typed: string): string | null {
  if (isProject(workspace, typed)) return typed;
  const { projects } = listProjects(workspace);
  const folded = (name: string): string => name.trim().normalize("NFKC").toLowerCase();
  const named =
    projects.find(({ name }) => name === typed) ?? projects.find(({ name }) => folded(name) === folded(typed));
  return named?.slug ?? (isProject(workspace, slugify(typed)) ? slugify(typed) : null);
}

export function resolveSlug({ workspace, name }: Target): string {
  const wanted = name ?? workspace.config.active_project;
  if (wanted === null) {
    throw new SpecfloError(
      "no-active-project",
      'No project is active. Run `specflo new "NAME"` or `specflo switch NAME`.',
    );
  }
  const slug = findSlug(workspace, wanted);
  if (slug !== null) return slug;
  const subject = `${name === null ? "The active project" : "The project"} ${firstLine(wanted)}`;
  if (findArchived(workspace, wanted) !== null) {
    const way = 'Start another with `specflo new "NAME"`, and change what it left with `--modifies`.';
    throw new SpecfloError("archived", `${subject} is archived, and can only be read. ${way}`);
  }
  throw new SpecfloError("not-found", `${subject} does not exist. Pick one from \`specflo list\`.`);
}

/** For reading, so it finds an archived project too. */
export function openProject({ workspace, name }: Target): ProjectFiles {
  const archived = name !== null && findSlug(workspace, name) === null ? findArchived(workspace, name) : null;
  if (archived !== null) return new ProjectFiles(workspace, archived, join(archiveFolder(workspace), archived));
  return new ProjectFiles(workspace, resolveSlug({ workspace, name }));
}

/** Null when no project is named and none is active. */
export function openProjectIfAny(target: Target): ProjectFiles | null {
  return (target.name ?? target.workspace.config.active_project) === null ? null : openProject(target);
}
