import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";

/** `events.jsonl`: owner-only, and appended to by every agent that has had the name. */
export class EventLog {
  private readonly descriptor: number;

  constructor(path: string) {
    this.descriptor = openSync(path, "a+", 0o600);
    const last = Buffer.from("\n");
    if (this.size > 0) readSync(this.descriptor, last, 0, 1, this.size - 1);
    // A writer that was killed may have left half a line.
    if (last.toString() !== "\n") this.append("\n");
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  append(line: string): void {
    appendFileSync(this.descriptor, line);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
