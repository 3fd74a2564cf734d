import { Option } from "clipanion";
import { MAX_BATCH_BYTES } from "../../core/documents/limits.ts";
import { usageError } from "../../core/errors.ts";
import { type NewEntry, parseBatch } from "../../core/projects/batch.ts";
import { missingFlags } from "../../core/projects/entry-input.ts";
import { readInput } from "../../core/workspace/files.ts";
import { EntryCommand } from "./entry-command.ts";

/** A command that takes one new entry from its flags, or many from a file. */
export abstract class NewEntriesCommand extends EntryCommand {
  batch = Option.String("--batch", { description: "A YAML or JSON list whose keys are these flags; - reads stdin" });

  protected async entries(noun: string = this.kind.name): Promise<NewEntry[]> {
    const input = this.input();
    if (this.batch !== undefined) {
      if (Object.keys(input).length > 0)
        throw usageError("With --batch, every value comes from the file. Leave the other flags out.");
      return parseBatch(
        await readInput(this.batch, MAX_BATCH_BYTES),
        this.batch === "-" ? "stdin" : this.batch,
        this.kind,
      );
    }
    const missing = missingFlags(this.kind, input);
    if (missing.length > 0) throw usageError(`Missing ${missing.join(", ")}. See \`specflo ${noun} add --help\`.`);
    return [{ input }];
  }
}
