import { existsSync } from "node:fs";
import { Option } from "clipanion";
import { firstLine } from "../../core/documents/values.ts";
import { archiveFolder, listArchived, listProjects } from "../../core/projects/catalog.ts";
import type { Workspace } from "../../core/workspace/workspace.ts";
import { columns } from "../columns.ts";
import { type Report, ReportCommand } from "../command.ts";

export default class List extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "List the projects, marking the active one",
    examples: [["See them all", "$0 list"]],
  });

  archived = Option.Boolean("--archived", false, { description: "List the archived projects instead" });

  report(): Report {
    const workspace = this.workspace();
    const { active_project } = workspace.config;
    const { projects, broken } = this.archived ? listArchived(workspace) : listProjects(workspace);
    const rows = projects.map(({ slug, name, phase, status, priority, branch }) => ({
      slug,
      name,
      phase,
      status,
      active: slug === active_project,
      priority,
      branch,
    }));
    const cells = (): string[][] =>
      rows.map(({ slug, name, phase, status, active }) => [
        `${active ? "*" : " "} ${slug}`,
        this.archived ? "archived" : status === "active" ? phase : `${phase} (${status})`,
        firstLine(name),
      ]);
    return {
      json: {
        active_project,
        projects: rows,
        broken: broken.map(({ slug, error }) => ({ slug, error: error.message })),
      },
      text: () => columns(cells()) || this.emptyText(workspace),
      notes: broken.map(({ error }) => error.message),
    };
  }

  private emptyText(workspace: Workspace): string {
    if (this.archived) return "No project is archived yet.";
    const state = existsSync(archiveFolder(workspace))
      ? "No project but those in `specflo list --archived`"
      : "No project yet";
    return `${state}. Run \`specflo new "NAME"\`.`;
  }
}
