import { join, resolve } from "node:path";
import { MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { scalarText } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { archiveFolder, listArchived, listProjects } from "../projects/catalog.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import { fromRoot, type Workspace } from "../workspace/workspace.ts";
import type { ContractSet } from "./load.ts";
import { ruleIdsOf } from "./model.ts";

/** An ID that starts a heading, a list item or a table row, perhaps in bold. */
const DEFINITION = /^(?:#{1,6} |[-*] |\| ?)?[ *`]*([A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*-\d+)\b/gm;

/** The requirements that the markdown in `specs_dir` defines, whichever tool wrote it. */
function specIds(workspace: Workspace, { source }: ContractSet): string[] {
  const folder = fromRoot(workspace, resolve(workspace.root, workspace.config.specs_dir));
  const texts = source
    .filesIn(folder)
    .filter((file) => file.endsWith(".md"))
    .map((file) => source.text(file, MAX_ARTIFACT_BYTES) ?? "");
  return texts.flatMap((text) => Array.from(text.matchAll(DEFINITION), (match) => match[1] ?? ""));
}

/** Each both bare and as `slug/REQ-01`. A project that cannot be read defines none. */
function projectIds(workspace: Workspace): string[] {
  const open = listProjects(workspace).projects.map(({ slug }) => new ProjectFiles(workspace, slug));
  const archived = listArchived(workspace).projects.map(
    ({ slug, keys }) =>
      new ProjectFiles(workspace, scalarText(keys.get("slug")) ?? slug, join(archiveFolder(workspace), slug)),
  );
  return [...open, ...archived].flatMap((files) => {
    const { slug } = files;
    const requirements = attempt(() => files.requirements);
    if (requirements instanceof SpecfloError) return [];
    return requirements.flatMap(({ id, active }) => (active ? [id, `${slug}/${id}`] : []));
  });
}

/** Cheapest first. */
function sources(workspace: Workspace, set: ContractSet): (() => string[])[] {
  return [() => set.contracts.flatMap(ruleIdsOf), () => specIds(workspace, set), () => projectIds(workspace)];
}

/** Every ID that a ticket or a `covers_reqs` may cite. */
export function citableIds(workspace: Workspace, set: ContractSet): Set<string> {
  return new Set(sources(workspace, set).flatMap((source) => source()));
}

/** Whether an ID is one of those. It reads no further than it must to say. */
export function citableTest(workspace: Workspace, set: ContractSet): (id: string) => boolean {
  const [unread, known] = [sources(workspace, set), new Set<string>()];
  return (id) => {
    while (!known.has(id) && unread.length > 0) for (const found of unread.shift()?.() ?? []) known.add(found);
    return known.has(id);
  };
}
