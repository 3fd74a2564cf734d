import { existsSync } from "node:fs";
import { join } from "node:path";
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
  throw new SpecfloError("not-found", `${subject} does not exist. Pick one from \`specflo list\`.`);
}

export function openProject(target: Target): ProjectFiles {
  return new ProjectFiles(target.workspace, resolveSlug(target));
}

/** Null when no project is named and none is active. */
export function openProjectIfAny(target: Target): ProjectFiles | null {
  return (target.name ?? target.workspace.config.active_project) === null ? null : openProject(target);
}
