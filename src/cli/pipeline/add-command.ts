import { Option } from "clipanion";
import { firstLine } from "../../core/documents/values.ts";
import { usageError } from "../../core/errors.ts";
import { type AddedEntry, addEntries } from "../../core/projects/add-entries.ts";
import { type NewEntry, parseBatch } from "../../core/projects/batch.ts";
import { affectedBy } from "../../core/projects/dependencies.ts";
import { missingFlags } from "../../core/projects/entry-input.ts";
import type { ProjectFiles } from "../../core/projects/project-files.ts";
import { changeProject } from "../../core/workflow/change.ts";
import { readInput } from "../../core/workspace/files.ts";
import type { Report } from "../command.ts";
import { affectedLine, EntryCommand } from "./entry-command.ts";

export abstract class AddCommand extends EntryCommand {
  batch = Option.String("--batch", { description: "A YAML or JSON list whose keys are these flags; - reads stdin" });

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

  private async entries(): Promise<NewEntry[]> {
    const input = this.input();
    if (this.batch !== undefined) {
      if (Object.keys(input).length > 0)
        throw usageError("With --batch, every value comes from the file. Leave the other flags out.");
      return parseBatch(await readInput(this.batch), this.batch === "-" ? "stdin" : this.batch, this.kind);
    }
    const missing = missingFlags(this.kind, input);
    if (missing.length > 0)
      throw usageError(`Missing ${missing.join(", ")}. See \`specflo ${this.kind.name} add --help\`.`);
    return [{ input }];
  }
}
