import { join } from "node:path";
import { eolOf, withEol } from "../documents/lines.ts";
import { unreadable } from "../errors.ts";
import { readText } from "../workspace/files.ts";
import { fromRoot, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import type { Edit } from "../workspace/writer.ts";
import { listProjects } from "./catalog.ts";
import { NO_SUMMARY, type Project } from "./project.ts";

export const INDEX_FILE = "specflo-index.md";
export const NOTES_BEGIN = "<!-- notes:begin -->";
const NOTES_END = "<!-- notes:end -->";

export const PRIOR_PROJECTS = {
  historical: "Finished projects are history: read them for context, and decide afresh.",
  binding: "Decisions of finished projects bind new ones until a new decision overrides them.",
} as const;

export function indexPath(workspace: Workspace): string {
  return join(projectsFolder(workspace), INDEX_FILE);
}

/** The user's notes in an index, or null if it has no notes block and so may not be ours to rewrite. */
export function indexNotes(text: string): string | null {
  const [begin, end] = [text.indexOf(NOTES_BEGIN), text.lastIndexOf(NOTES_END)];
  return begin === -1 || end < begin ? null : text.slice(begin + NOTES_BEGIN.length, end);
}

export function indexText(workspace: Workspace, projects: readonly Project[], notes = "\n"): string {
  const cell = (text: string): string =>
    text
      .replace(/\s+/g, " ")
      .replace(/[\\|<]/g, "\\$&")
      .trim();
  const rows = projects.map(({ slug, created, completed, status, phase, summary }) => {
    const cells = [
      slug,
      created,
      completed ?? "",
      status === "complete" ? status : `${status} (${phase})`,
      summary ?? NO_SUMMARY,
    ];
    return `| ${cells.map(cell).join(" | ")} |\n`;
  });
  const intro = `Written by \`specflo index\`; only the notes at the end are yours to edit.\n${PRIOR_PROJECTS[workspace.config.prior_projects]}`;
  const table = `| Project | Created | Completed | State | Summary |\n|---|---|---|---|---|\n${rows.join("")}`;
  return (
    withEol(`# Projects\n\n${intro}\n\n${table}\n## Notes\n\n${NOTES_BEGIN}`, eolOf(notes)) +
    notes +
    NOTES_END +
    eolOf(notes)
  );
}

export function writeIndex(workspace: Workspace): Edit {
  const path = indexPath(workspace);
  const label = fromRoot(workspace, path);
  const existing = readText(path, label);
  const notes = existing === null ? undefined : indexNotes(existing);
  if (notes === null)
    throw unreadable(label, null, `it has no ${NOTES_BEGIN} block. Move the file away, then try again.`);
  return { kind: "write", path, text: indexText(workspace, listProjects(workspace).projects, notes) };
}

/** Keeps an index that exists in step with projects that are about to change, come or go. */
export function refreshIndex(workspace: Workspace, change: (projects: readonly Project[]) => Project[]): Edit[] {
  const path = indexPath(workspace);
  const notes = indexNotes(readText(path, fromRoot(workspace, path)) ?? "");
  if (notes === null) return [];
  const projects = change(listProjects(workspace).projects).sort((a, b) => (a.slug < b.slug ? -1 : 1));
  return [{ kind: "write", path, text: indexText(workspace, projects, notes) }];
}
