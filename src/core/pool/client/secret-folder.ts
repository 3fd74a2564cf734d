import { chmodSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { StrictValidator } from "typanion";
import { decodeLine } from "../../agents/json-lines.ts";
import { MAX_SETTINGS_BYTES } from "../../documents/limits.ts";
import { unreadable } from "../../errors.ts";
import { listFolder, readText } from "../../workspace/files.ts";
import { stageFile, tempBeside } from "../../workspace/replace-file.ts";
import { privateFolder } from "../../workspace/writer.ts";

/** A folder of secrets under `.specflo`, one file a name. */
export class SecretFolder {
  private readonly path: string;

  constructor(
    private readonly root: string,
    private readonly name: "remotes" | "leases",
  ) {
    this.path = join(root, ".specflo", name);
  }

  /** Without the `.json`. */
  names(): string[] {
    const files = listFolder(this.path).map(({ name }) => name);
    return files.flatMap((file) => (/^[^.].*\.json$/.test(file) ? basename(file, ".json") : [])).sort();
  }

  text(file: string): string | null {
    return readText(join(this.path, file), this.label(file), MAX_SETTINGS_BYTES)?.trim() ?? null;
  }

  json<Shape>(name: string, isShape: StrictValidator<unknown, Shape>): Shape | null {
    const text = this.text(`${name}.json`);
    const value = text === null ? null : decodeLine(text);
    if (text === null || isShape(value)) return value as Shape | null;
    throw unreadable(this.label(`${name}.json`), null, "it is not as specflo wrote it. Delete it.");
  }

  /** Owner-only and ignored by git, whatever stood there. Returns the file's path. */
  write(file: string, text: string): string {
    const path = join(privateFolder(this.root, this.name), file);
    const temp = tempBeside(path, `.${process.pid}`);
    chmodSync(this.path, 0o700);
    stageFile(temp, temp, `${text}\n`, { mode: 0o600 });
    renameSync(temp, path);
    return path;
  }

  remove(file: string): void {
    rmSync(join(this.path, file), { force: true });
  }

  private label(file: string): string {
    return `.specflo/${this.name}/${file}`;
  }
}
