import { existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { SpecfloError } from "../errors.ts";
import { readText } from "../workspace/files.ts";
import { tryLock } from "../workspace/lock.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { privateFolder } from "../workspace/writer.ts";

export const HEARTBEAT_MS = 250;
/** A killed run's children get a second to end. */
const LAST_WRITE_MS = HEARTBEAT_MS + 1250;

const lockFile = (root: string): string => join(root, ".specflo/locks/run.db");
/** Holds the slug of the latest run, and is touched for as long as that run lives. */
const pulseFile = (root: string): string => join(root, ".specflo/runs/latest");

export interface RunLock {
  /** Whatever changed after this time was not the work of the run before. */
  readonly previousEnd: number;
  release(): void;
}

export function runActive(root: string): SpecfloError {
  const slug = readText(pulseFile(root)) ?? "a project";
  return new SpecfloError("run-active", `A run of ${slug} is under way here. \`specflo auto --off\` stops it.`);
}

/** Runs land on the checkout's branch and work in its tree, so it has room for one, whatever the project. */
export function takeRunLock(root: string, slug: string): RunLock {
  for (const name of ["locks", "runs"]) privateFolder(root, name);
  const pulse = pulseFile(root);
  const unlock = tryLock(lockFile(root), 200);
  if (!unlock) throw runActive(root);
  const previousEnd = (statSync(pulse, { throwIfNoEntry: false })?.mtimeMs ?? Date.now()) + LAST_WRITE_MS;
  const timer = setInterval(() => {
    if (existsSync(pulse)) utimesSync(pulse, new Date(), new Date());
  }, HEARTBEAT_MS);
  replaceFile(pulse, slug, { durable: false });
  return {
    previousEnd,
    release() {
      clearInterval(timer);
      unlock();
    },
  };
}

/** A run of `slug`, or with none, of any project. */
export function isRunning(root: string, slug?: string): boolean {
  if (!existsSync(lockFile(root)) || (slug !== undefined && readText(pulseFile(root)) !== slug)) return false;
  const unlock = tryLock(lockFile(root), 0);
  unlock?.();
  return unlock === null;
}
