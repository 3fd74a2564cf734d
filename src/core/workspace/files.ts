import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, readFileSync, statSync } from "node:fs";
import { describeSize, MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { messageOf, SpecfloError, systemCode, unreadable } from "../errors.ts";
import { bytesUpTo } from "./read-stream.ts";

const isAbsent = (error: unknown): boolean => systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR";

/** A file's exact text, BOM included, or null if there is no such file. `label` names it in errors. */
export function readText(path: string, label: string = path, limit: number = MAX_ARTIFACT_BYTES): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw unreadable(label, null, "it is not a regular file.");
    if (stats.size > limit) throw tooLarge(label, limit);
    const text = readFileSync(path, "utf8");
    // Bytes that are not UTF-8 read as this character, and writing it back would lose them.
    if (text.includes("\uFFFD")) requireUtf8(readFileSync(path), label);
    return text;
  } catch (error) {
    if (isAbsent(error)) return null;
    throw error instanceof SpecfloError ? error : unreadable(label, null, messageOf(error));
  }
}

/** The text of a file that the user named, which may be a pipe, or of stdin for `-`. Any BOM is dropped. */
export async function readInput(path: string, limit: number = MAX_ARTIFACT_BYTES): Promise<string> {
  const label = path === "-" ? "stdin" : path;
  const bytes = await bytesUpTo((path === "-" ? Bun.stdin : Bun.file(path)).stream(), limit).catch((error: unknown) => {
    throw unreadable(label, null, isAbsent(error) ? "there is no such file." : messageOf(error));
  });
  if (bytes === null) throw tooLarge(label, limit);
  requireUtf8(bytes, label);
  return bytes.toString().replace(/^\uFEFF/, "");
}

/** A missing folder is an empty one. */
export function listFolder(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true });
  } catch (error) {
    if (isAbsent(error)) return [];
    throw error;
  }
}

export function tooLarge(label: string, limit: number): SpecfloError {
  return new SpecfloError("limit", `${label} is over the limit of ${describeSize(limit)}.`);
}

function requireUtf8(bytes: Buffer, label: string): void {
  if (isUtf8(bytes)) return;
  const lines = bytes.toString("latin1").split("\n");
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, "latin1"))) + 1;
  throw unreadable(label, line, "not valid UTF-8. Save the file as UTF-8.");
}
