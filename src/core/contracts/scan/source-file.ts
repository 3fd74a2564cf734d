import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { describeSize, MAX_ARTIFACT_BYTES } from "../../documents/limits.ts";
import { messageOf, systemCode } from "../../errors.ts";
import { knowsComments } from "./comments.ts";
import type { Job, Skip } from "./job.ts";

/** Git's own test for a binary file looks this far for a NUL. */
const SNIFFED_BYTES = 8000;
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Deleted since git listed it, or a submodule. */
const NO_FILE = ["ENOENT", "ENOTDIR", "EISDIR"];
const NEW_LINK = "it has become a link, which is followed once `git add` has recorded it";

let buffer: Buffer = Buffer.allocUnsafeSlow(256 * 1024);

/** A text file's bytes, valid until the next call; why it cannot be scanned; or null for what is no text file. */
export function readSource({ root, blobs }: Job, path: string): Buffer | Omit<Skip, "file"> | null {
  let bytes: Buffer;
  try {
    const blob = blobs?.get(path);
    if (blobs && !blob) return null;
    bytes = blob ? Buffer.from(blob.buffer, blob.byteOffset, blob.length) : readUpToLimit(root, path);
  } catch (error) {
    if (NO_FILE.includes(systemCode(error) ?? "")) return null;
    return { code: "unreadable-file", cause: systemCode(error) === "ELOOP" ? NEW_LINK : messageOf(error) };
  }
  if (isBinary(path, bytes)) return null;
  if (bytes.length > MAX_ARTIFACT_BYTES) {
    return { code: "too-large", cause: `it is too large, over the limit of ${describeSize(MAX_ARTIFACT_BYTES)}` };
  }
  const encoding = wideEncoding(bytes);
  return encoding ? Buffer.from(new TextDecoder(encoding).decode(bytes)) : bytes;
}

/** CRLF and a BOM read like a clean file. Neither changes a line or column. */
export function sourceText(bytes: Buffer): string {
  const text = bytes.toString("utf8", bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);
  return bytes.includes(13) ? text.replaceAll("\r\n", "\n") : text;
}

function wideEncoding(bytes: Buffer): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : null;
}

/** Source code may hold a NUL in a string. A video named `.ts` differs from it in not being UTF-8. */
function isBinary(path: string, bytes: Buffer): boolean {
  const start = bytes.length > SNIFFED_BYTES ? bytes.subarray(0, SNIFFED_BYTES) : bytes;
  if (!start.includes(0) || wideEncoding(start)) return false;
  // The last character may have been cut in two.
  return !knowsComments(path) || start.toString().slice(0, -1).includes("\uFFFD");
}

/** One buffer serves all files: allocating for each costs more than reading it. */
function readUpToLimit(root: string, path: string): Buffer {
  const descriptor = openSync(`${root}/${path}`, OPEN_FLAGS);
  try {
    let size = 0;
    for (let count = 1; count > 0 && size <= MAX_ARTIFACT_BYTES; size += count) {
      if (size === buffer.length) {
        if (isBinary(path, buffer)) break;
        const needed = Math.min(Math.max(fstatSync(descriptor).size, 2 * size), MAX_ARTIFACT_BYTES) + 1;
        buffer = Buffer.concat([buffer], needed);
      }
      count = readSync(descriptor, buffer, size, buffer.length - size, null);
    }
    return buffer.subarray(0, size);
  } finally {
    closeSync(descriptor);
  }
}
