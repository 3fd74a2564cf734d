import { basename, join, resolve } from "node:path";
import { attempt, messageOf, SpecfloError } from "../../core/errors.ts";
import { archiveFolder, listProjects } from "../../core/projects/catalog.ts";
import { isRunning } from "../../core/runner/run-lock.ts";
import { specsFolder } from "../../core/specs/presence.ts";
import { changeStamp } from "../../core/workspace/change-stamp.ts";
import { listFolder } from "../../core/workspace/files.ts";
import { loadWorkspace, projectsFolder, type Workspace } from "../../core/workspace/workspace.ts";
import type { Part } from "../model.ts";
import { contractGroups } from "./contracts.ts";
import { livingGroups } from "./living.ts";
import type { Redact } from "./markdown.ts";
import { projectView } from "./project.ts";
import { ShownFiles } from "./shown-files.ts";

/** Where one part of the page comes from. */
export interface Source {
  readonly key: string;
  /** The folders that hold its files. */
  readonly folders: readonly string[];
  /** Differs whenever those files or the config do. */
  readonly stamp: string;
  /** It also rests on the repo's code, which is not watched, and may be slow to read. */
  readonly followsCode?: true;
  read(): Part | Promise<Part>;
}

/** Every part that the repo has now, less the projects other than `only`. Nothing heavy is read until it is asked for. */
export function sourcesOf(root: string, redact: Redact = String, only: string | null = null): Source[] {
  const settings = join(root, ".specflo");
  const repo = (active: string | null, folders: string[]): Source => ({
    key: "repo",
    folders: [root, settings, ...folders],
    stamp: String(active),
    read: () => ({ kind: "repo", name: basename(root), active }),
  });
  const workspace = attempt(() => loadWorkspace(root));
  if (workspace instanceof SpecfloError) return [repo(null, []), failedSource("config", workspace)];

  const [folder, archive] = [projectsFolder(workspace), archiveFolder(workspace)];
  // The last results of living checks are kept beside the logs.
  const logs = join(settings, "logs");
  const specs = filesIn(workspace, [specsFolder(workspace)]);
  const contracts = resolve(root, workspace.config.contracts_dir);
  // A folder with no project.md yet is watched too, for the moment that it gets one.
  const subfolders = listFolder(folder).flatMap((item) => (item.isFile() ? [] : join(folder, item.name)));
  const projects = [
    ...projectSources(workspace, folder, redact),
    ...projectSources(workspace, archive, redact).reverse(),
  ];
  return [
    repo(only ?? workspace.config.active_project, [folder, ...subfolders]),
    ...projects.filter(({ key }) => only === null || key === `project/${only}`),
    {
      key: "specs",
      folders: [...specs.folders, logs],
      stamp: specs.stamp + changeStamp(logs),
      followsCode: true,
      read: () => ({ kind: "specs", groups: livingGroups(workspace, redact, only) }),
    },
    {
      key: "contracts",
      ...filesIn(workspace, [contracts]),
      followsCode: true,
      read: async () => ({ kind: "contracts", groups: await contractGroups(workspace) }),
    },
  ];
}

/** A part that cannot be read becomes its error, and the others stand. */
export async function readPart({ read }: Source): Promise<Part> {
  try {
    return await read();
  } catch (error) {
    return { kind: "error", message: messageOf(error) };
  }
}

function projectSources(workspace: Workspace, folder: string, redact: Redact): Source[] {
  const { projects, broken } = listProjects(workspace, folder);
  const readable = projects.map(({ slug }): Source => {
    const dir = join(folder, slug);
    const { folders, stamp } = filesIn(workspace, [dir]);
    return {
      key: `project/${slug}`,
      folders,
      // A run that is killed changes no file.
      stamp: `${stamp} ${isRunning(workspace.root, slug)}`,
      read: () => ({ kind: "project", project: projectView(new ShownFiles(workspace, slug, dir), redact) }),
    };
  });
  return [...readable, ...broken.map(({ slug, error }) => failedSource(`project/${slug}`, error))];
}

export function failedSource(key: string, error: unknown): Source {
  const message = messageOf(error);
  return { key, folders: [], stamp: message, read: () => ({ kind: "error", message }) };
}

function filesIn({ config }: Workspace, folders: readonly string[]): Pick<Source, "folders" | "stamp"> {
  const stamps = folders.flatMap((folder) => listFolder(folder).map(({ name }) => changeStamp(join(folder, name))));
  return { folders, stamp: JSON.stringify({ ...config, active_project: null }) + stamps.join() };
}
