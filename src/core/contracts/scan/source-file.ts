import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";
import { describeSize, MAX_ARTIFACT_BYTES } from "../../documents/limits.ts";
import { messageOf, systemCode } from "../../errors.ts";
import type { Job, Skip } from "./job.ts";

/** Git's own test for a binary file looks this far for a NUL. */
const SNIFFED_BYTES = 8000;
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
/** Deleted since git listed it, a link, or a submodule. */
const NO_FILE = ["ENOENT", "ENOTDIR", "ELOOP", "EISDIR"];

let buffer: Buffer = Buffer.allocUnsafeSlow(256 * 1024);

/** A text file's bytes, valid until the next call; why it cannot be scanned; or null for what is no text file. */
export function readSource({ root, blobs }: Job, path: string): Buffer | Omit<Skip, "file"> | null {
  let bytes: Buffer;
  try {
    const blob = blobs?.get(path);
    if (blobs && !blob) return null;
    bytes = blob ? Buffer.from(blob.buffer, blob.byteOffset, blob.length) : readUpToLimit(`${root}/${path}`);
  } catch (error) {
    return NO_FILE.includes(systemCode(error) ?? "") ? null : { code: "unreadable-file", cause: messageOf(error) };
  }
  if (isBinary(bytes)) {
    const utf16 = bytes.length > 1 && [0xfffe, 0xfeff].includes(bytes.readUint16BE());
    return utf16 ? { code: "not-utf8", cause: "it is UTF-16. Save it as UTF-8" } : null;
  }
  if (bytes.length <= MAX_ARTIFACT_BYTES) return bytes;
  return { code: "too-large", cause: `it is too large, over the limit of ${describeSize(MAX_ARTIFACT_BYTES)}` };
}

/** CRLF and a BOM read like a clean file. Neither changes a line or column. */
export function sourceText(bytes: Buffer): string {
  const text = bytes.toString("utf8", bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf ? 3 : 0);
  return bytes.includes(13) ? text.replaceAll("\r\n", "\n") : text;
}

function isBinary(bytes: Buffer): boolean {
  return (bytes.length > SNIFFED_BYTES ? bytes.subarray(0, SNIFFED_BYTES) : bytes).includes(0);
}

/** One buffer serves all files: allocating for each costs more than reading it. */
function readUpToLimit(path: string): Buffer {
  const descriptor = openSync(path, OPEN_FLAGS);
  try {
    let size = 0;
    for (let count = 1; count > 0 && size <= MAX_ARTIFACT_BYTES; size += count) {
      if (size === buffer.length) {
        if (isBinary(buffer)) break;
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
