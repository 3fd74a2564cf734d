import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";

export interface StageOptions {
  /** For a new file. An existing one keeps its mode. */
  readonly mode?: number;
  /** False skips the fsync, for a file that can be derived again. */
  readonly durable?: boolean;
}

/** Writes the next content of `path` into `temp`, ready to be renamed over it. */
export function stageFile(path: string, temp: string, content: string | Uint8Array, options: StageOptions = {}): void {
  const existing = fs.lstatSync(path, { throwIfNoEntry: false });
  if (!existing) fs.mkdirSync(dirname(path), { recursive: true });
  // Whatever stands there is a leftover or a planted link; `wx` never writes through one.
  if (fs.lstatSync(temp, { throwIfNoEntry: false })) fs.unlinkSync(temp);
  const descriptor = fs.openSync(temp, "wx", options.mode ?? 0o666);
  try {
    if (existing?.isFile()) fs.fchmodSync(descriptor, existing.mode & 0o7777);
    fs.writeFileSync(descriptor, content);
    if (options.durable !== false) fs.fsyncSync(descriptor);
  } catch (error) {
    fs.unlinkSync(temp);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

export function tempBeside(path: string, tag = ""): string {
  return join(dirname(path), `.${basename(path)}${tag}.specflo-tmp`);
}

/** The file behind a symlink, so that an edit keeps the link. */
export function linkTarget(path: string): string {
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && fs.existsSync(path) ? fs.realpathSync(path) : path;
}

/** Atomically replaces one file outside a workspace, such as a harness's settings. Inside one, use `transact`. */
export function replaceFile(path: string, content: string | Uint8Array, options: StageOptions = {}): void {
  const target = linkTarget(path);
  const temp = tempBeside(target, `.${process.pid}`);
  stageFile(target, temp, content, options);
  fs.renameSync(temp, target);
}
