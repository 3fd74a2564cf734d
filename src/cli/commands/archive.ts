import { Option } from "clipanion";
import { firstLine } from "../../core/documents/values.ts";
import { requireSoundLinks } from "../../core/merging/stale-links.ts";
import { openProject } from "../../core/projects/catalog.ts";
import { archive } from "../../core/workflow/archive.ts";
import type { Report } from "../command.ts";
import { dryRunOption } from "../dry-run-option.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";
import { codeFolder } from "../proof/check-options.ts";

export default class Archive extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Living specs",
    description: "Merge a complete project into the living specs, and move it to the archive",
    details: "It changes all or nothing, and refuses to undo another project's change. It runs no check.",
    examples: [["See what it would do", "$0 archive --dry-run"]],
  });

  name = Option.String({ name: "project", required: false });
  dryRun = dryRunOption();

  async report(): Promise<Report> {
    const target = this.target(this.name);
    await requireSoundLinks(openProject(target));
    const { dryRun } = this;
    const {
      notes,
      project: slug,
      ...result
    } = await archive(target, {
      dryRun,
      cwd: codeFolder(this.context, target.workspace.root),
    });
    const lines = result.changes.flatMap(({ action, id, requirement, text, file, dropped }) => [
      `${action.padEnd(8)}  ${id}  ${firstLine(text, 80)}  (${requirement}, in ${file})`,
      ...dropped.map((item) => `          no longer: ${firstLine(item, 100)}`),
    ]);
    const last = `${dryRun ? "Would archive" : "Archived"} ${slug} to ${result.archived_to}.`;
    return { json: { slug, ...result, dry_run: dryRun }, text: [...lines, last].join("\n"), notes };
  }
}
