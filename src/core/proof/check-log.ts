import { closeSync, fstatSync, openSync, readSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemCode } from "../errors.ts";
import { privateFolder } from "../workspace/writer.ts";

const MAX_LOG_BYTES = 64 * 1024 * 1024;
/** Of an output longer than this, `searchable` gives only the last `KEPT_BYTES`. */
const SEARCHED_BYTES = 8 * 1024 * 1024;
const KEPT_BYTES = 32 * 1024;

/** The output of one check. It takes its name only when the check ends, so two runs never mix their lines. */
export class CheckLog {
  readonly path: string;
  private readonly partial: string;
  private readonly descriptor: number;
  private size = 0;
  private end = Buffer.alloc(0);
  private closed = false;

  constructor(
    private readonly root: string,
    name: string,
  ) {
    this.path = join(privateFolder(root, "logs"), `${name}.log`);
    this.partial = `${this.path}.${process.pid}`;
    this.descriptor = openSync(this.partial, "w+", 0o600);
  }

  readonly append = (chunk: Uint8Array): void => {
    if (!this.closed && this.size < MAX_LOG_BYTES) writeFileSync(this.descriptor, chunk);
    this.size += chunk.length;
    this.end = Buffer.concat([this.end, chunk.subarray(-KEPT_BYTES)]).subarray(-KEPT_BYTES);
  };

  searchable(): Buffer {
    return this.size > SEARCHED_BYTES ? this.end : this.written();
  }

  close(): void {
    this.closed = true;
    try {
      renameSync(this.partial, this.path);
    } catch (error) {
      if (systemCode(error) !== "ENOENT") throw error;
      // The check removed ignored files, as `git clean -x` does. The open descriptor still holds the output.
      privateFolder(this.root, "logs");
      writeFileSync(this.path, this.written(), { mode: 0o600 });
    } finally {
      closeSync(this.descriptor);
    }
  }

  private written(): Buffer {
    const bytes = Buffer.alloc(fstatSync(this.descriptor).size);
    return bytes.subarray(0, readSync(this.descriptor, bytes, 0, bytes.length, 0));
  }
}
