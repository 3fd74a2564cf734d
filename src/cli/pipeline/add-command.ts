import { firstLine } from "../../core/documents/values.ts";
import { type AddedEntry, addEntries } from "../../core/projects/add-entries.ts";
import { affectedBy } from "../../core/projects/dependencies.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { changeProject } from "../../core/workflow/change.ts";
import { settleLinks } from "../../core/workflow/living-gates.ts";
import type { Report } from "../command.ts";
import { affectedLine } from "./entry-command.ts";
import { NewEntriesCommand } from "./new-entries-command.ts";

export abstract class AddCommand extends NewEntriesCommand {
  /** One added entry, for `--json`. */
  protected abstract shape(added: AddedEntry, files: ProjectFiles): object;

  /** What to do about entries that the new ones superseded. */
  protected advice(_added: readonly AddedEntry[], _files: ProjectFiles): string[] {
    return [];
  }

  async report(): Promise<Report> {
    const entries = await this.entries();
    const { result, draft, notes } = changeProject(this.target(), (project) => {
      const added = addEntries(project, this.kind, entries);
      settleLinks(project, new Map(added.map(({ id, values }) => [id, values])));
      return added.map((entry) => ({ ...entry, affected: affectedBy(project, entry.values.supersedes ?? []) }));
    });
    const shapes = result.map((entry, index) => ({
      ...this.shape(entry, draft),
      affected: entry.affected,
      key: entries[index]?.input.key?.toString(),
    }));
    const lines = result.flatMap(({ id, values, affected }) => {
      const old = values.supersedes?.[0];
      const title = this.batch === undefined ? "" : ` ${firstLine(values.text?.[0] ?? "", 50)}`;
      return [`Recorded ${id}${title}${old ? ` (supersedes ${old})` : ""}`, ...affectedLine(old ?? id, affected)];
    });
    const json = this.batch === undefined ? shapes[0] : { ids: result.map(({ id }) => id), added: shapes };
    return { json, text: [...lines, ...this.advice(result, draft)].join("\n"), notes };
  }
}
