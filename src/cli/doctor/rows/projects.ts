import { join } from "node:path";
import { attempt, SpecfloError } from "../../../core/errors.ts";
import { ARTIFACT_NAMES } from "../../../core/projects/artifacts.ts";
import { findSlug, listProjects } from "../../../core/projects/catalog.ts";
import { PROJECT_FILE } from "../../../core/projects/project.ts";
import { ProjectFiles } from "../../../core/projects/project-files.ts";
import { projectsFolder, type Workspace } from "../../../core/workspace/workspace.ts";
import { type DoctorRow, editCommand, type Finding, fault, ok } from "../row.ts";

function unreadableArtifacts(files: ProjectFiles): Finding[] {
  return ARTIFACT_NAMES.flatMap((name) => {
    const read = attempt(() => files.document(name));
    return read instanceof SpecfloError ? [fault(read.message, editCommand(join(files.dir, `${name}.md`)))] : [];
  });
}

function lostActiveProject(workspace: Workspace): Finding[] {
  const active = workspace.config.active_project;
  if (active === null || findSlug(workspace, active) !== null) return [];
  return [fault(`The active project ${active} does not exist.`, "specflo switch NAME  # one from `specflo list`")];
}

export default {
  name: "projects",
  order: 45,
  examine({ workspace }): Finding[] {
    if (!workspace) return [];
    const { projects, broken } = listProjects(workspace);
    const folder = projectsFolder(workspace);
    const faults = [
      ...broken.map(({ slug, error }) => fault(error.message, editCommand(join(folder, slug, PROJECT_FILE)))),
      ...projects.flatMap(({ slug }) => unreadableArtifacts(new ProjectFiles(workspace, slug))),
      ...lostActiveProject(workspace),
    ];
    return faults.length > 0 ? faults : [ok(`${projects.length} readable in ${workspace.config.projects_dir}`)];
  },
} satisfies DoctorRow;
