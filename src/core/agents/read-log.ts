import { closeSync, openSync, readSync } from "node:fs";
import type { AgentClient } from "./client.ts";
import type { ReplyOf } from "./protocol.ts";

export interface LogOptions {
  /** A byte offset. Inside a line, reading begins at the next one. */
  readonly from?: number;
  /** Keeps reading what is appended, until this resolves. */
  readonly followUntil?: Promise<void>;
}

const CHUNK_BYTES = 256 * 1024;
const POLL_MS = 100;
const LF = 0x0a;

/** A log's bytes, in constant memory: each chunk is overwritten by the next. */
export async function* readLog(path: string, { from = 0, followUntil }: LogOptions = {}): AsyncGenerator<Uint8Array> {
  const descriptor = openSync(path, "r");
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  let following = followUntil !== undefined;
  followUntil?.then(() => {
    following = false;
  });
  let position = Math.max(0, from - 1);
  let midLine = from > 0;
  try {
    for (;;) {
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
      position += chunk.length;
      const start: number = midLine ? chunk.indexOf(LF) + 1 : 0;
      midLine &&= start === 0;
      if (chunk.length > 0 && !midLine) yield chunk.subarray(start);
      if (chunk.length > 0) continue;
      if (!following) return;
      await Bun.sleep(POLL_MS);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** One page of a log, for a reader that cannot open the file. */
export async function readLogPage(path: string, from: number): Promise<ReplyOf<"log">> {
  const page = Bun.file(path).slice(from, from + CHUNK_BYTES);
  const bytes = Buffer.from(await page.arrayBuffer());
  return { bytes: bytes.toString("base64"), next: from + bytes.length };
}

/** A leased agent's log, asked of its host page by page. */
export async function* readLeasedLog(client: AgentClient, follow: boolean): AsyncGenerator<Uint8Array> {
  for (let from: number | undefined; ; ) {
    const { bytes, next } = await client.log(from);
    from = next;
    if (bytes !== "") yield Buffer.from(bytes, "base64");
    else if (follow) await Bun.sleep(2 * POLL_MS);
    else return;
  }
}
