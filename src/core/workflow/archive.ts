import { existsSync } from "node:fs";
import { join } from "node:path";
import { summarizeIds } from "../documents/ids.ts";
import { SpecfloError } from "../errors.ts";
import { appendEvents } from "../ledger/ledger.ts";
import { archiveFolder, listProjects, resolveSlug, type Target } from "../projects/catalog.ts";
import { freeName } from "../projects/free-name.ts";
import { overlapWarnings } from "../projects/living-links.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { refreshIndex } from "../projects/project-index.ts";
import { snapshotTree } from "../proof/tree.ts";
import { LivingDraft } from "../specs/area-edits.ts";
import { today } from "../workspace/clock.ts";
import { updateConfig } from "../workspace/config-edit.ts";
import { fromRoot, loadWorkspace } from "../workspace/workspace.ts";
import { type Decision, type Edit, transact } from "../workspace/writer.ts";
import { CHECKPOINT_FILE } from "./checkpoint.ts";
import { type LivingChange, LivingMerge } from "./living-changes.ts";

export interface Archived {
  readonly project: string;
  /** The folder that it moves to, from the root. */
  readonly archived_to: string;
  readonly changes: readonly LivingChange[];
  readonly notes: readonly string[];
}

export interface ArchiveOptions {
  readonly dryRun: boolean;
  /** The checkout that holds the code. */
  readonly cwd: string;
}

/** Merges a complete project into the living specs and moves it to the archive, all or nothing. It runs no check. */
export async function archive({ workspace: opened, name }: Target, { dryRun, cwd }: ArchiveOptions): Promise<Archived> {
  const { tree } = await snapshotTree(opened, cwd);
  const decide = (): Decision<Archived> => {
    const workspace = loadWorkspace(opened.root);
    return planArchive(new ProjectFiles(workspace, resolveSlug({ workspace, name })), cwd, tree);
  };
  return dryRun ? decide().result : transact(opened.root, decide);
}

function planArchive(files: ProjectFiles, cwd: string, tree: string | null): Decision<Archived> {
  const { workspace, slug, dir } = files;
  const { status, phase } = files.project;
  if (status !== "complete") {
    const state = status === "shelved" ? "is shelved" : `is still in its ${phase} phase`;
    const message = `${slug} ${state}, and only a complete project is archived. See \`specflo --project ${slug} next\`.`;
    throw new SpecfloError("not-complete", message);
  }
  const origin = freeName(`${today()}-${slug}`, (name) => existsSync(join(archiveFolder(workspace), name)));
  const to = join(archiveFolder(workspace), origin);
  const living = new LivingDraft(workspace);
  const merge = new LivingMerge(files, living, origin, cwd, tree);
  const changes = merge.stageAll();
  const config =
    workspace.config.active_project === slug ? updateConfig(workspace, { active_project: undefined }) : null;
  const edits: Edit[] = [
    ...living.edits(),
    ...appendEvents(dir, [
      { event: "phase", from: "complete", to: "archived", commit: null, living: changes.map(({ id }) => id) },
    ]),
    { kind: "remove", path: join(dir, CHECKPOINT_FILE) },
    { kind: "move", path: dir, to },
    ...(config?.edits ?? []),
    ...refreshIndex(workspace, (projects) => projects.filter((project) => project.slug !== slug)),
  ];
  const notes = [
    ...new Set([
      ...merge.notes,
      ...overlapWarnings(files),
      ...unprovenNote(merge.unproven),
      ...othersNote(files),
      ...(config?.notes ?? []),
    ]),
  ];
  return { edits, result: { project: slug, archived_to: fromRoot(workspace, to), changes, notes } };
}

function unprovenNote(ids: readonly string[]): string[] {
  if (ids.length === 0) return [];
  const cause = "The ledger has no pass of each check on the files as they are now";
  return [
    `${cause}, so no proof is recorded for ${summarizeIds(ids)}. Once it is archived, \`specflo verify --record\` proves them.`,
  ];
}

function othersNote({ workspace, slug }: ProjectFiles): string[] {
  const others = listProjects(workspace).projects.flatMap((other) =>
    other.status === "complete" && other.slug !== slug ? other.slug : [],
  );
  return others.length > 0
    ? [`Also complete: ${summarizeIds(others, 5)}. \`specflo archive ${others[0]}\` takes one.`]
    : [];
}
