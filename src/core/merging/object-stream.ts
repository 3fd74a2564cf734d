import type { Subprocess } from "bun";
import { SpecfloError } from "../errors.ts";

export interface GitObject {
  readonly name: string;
  readonly type: string;
  readonly content: Buffer;
}

const HEADER = /^([0-9a-f]+) ([a-z]+) (\d+)$/;
const NEWLINE = 10;

/** A running `git cat-file --batch`, which answers each line as it comes, in order. */
export class ObjectStream {
  private readonly reader: Pick<ReadableStreamDefaultReader<Uint8Array>, "read">;
  private unread: Buffer = Buffer.alloc(0);
  private last: Promise<unknown> = Promise.resolve();
  private hasAnswered = false;

  constructor(private readonly git: Subprocess<"pipe", "pipe", "ignore">) {
    this.reader = git.stdout.getReader();
  }

  request(revisions: readonly string[]): Promise<(GitObject | undefined)[]> {
    this.send(`${revisions.join("\n")}\n`);
    const answers = this.last.then(async () => {
      const objects: (GitObject | undefined)[] = [];
      while (objects.length < revisions.length) objects.push(await this.next());
      return objects;
    });
    this.last = answers;
    return answers;
  }

  close(): void {
    this.git.kill();
  }

  private async send(lines: string): Promise<void> {
    try {
      await Promise.all([this.git.stdin.write(lines), this.git.stdin.flush()]);
    } catch {
      // Git has ended, and the reader finds that out.
    }
  }

  private async next(): Promise<GitObject | undefined> {
    while (!this.unread.includes(NEWLINE)) if (!(await this.receive())) return undefined;
    const end = this.unread.indexOf(NEWLINE);
    const [, name, type = "", size] = HEADER.exec(this.unread.toString("latin1", 0, end)) ?? [];
    this.unread = this.unread.subarray(end + 1);
    if (name === undefined) return undefined;
    // A line break follows the content.
    const bytes = Buffer.allocUnsafe(Number(size) + 1);
    for (let filled = 0; filled < bytes.length; ) {
      if (this.unread.length === 0) await this.receive();
      const count = this.unread.copy(bytes, filled);
      this.unread = this.unread.subarray(count);
      filled += count;
    }
    return { name, type, content: bytes.subarray(0, -1) };
  }

  /** False if git ended before its first answer, as it does outside a repo. */
  private async receive(): Promise<boolean> {
    const { value } = await this.reader.read();
    if (value) {
      const chunk = Buffer.from(value.buffer, value.byteOffset, value.byteLength);
      this.unread = this.unread.length === 0 ? chunk : Buffer.concat([this.unread, chunk]);
      this.hasAnswered = true;
      return true;
    }
    await this.git.exited;
    if (!this.hasAnswered && this.git.signalCode === null) return false;
    throw new SpecfloError("git", "git stopped while it was reading objects. Try again, and then `git fsck`.");
  }
}
