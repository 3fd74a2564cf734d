import { existsSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { SpecfloError } from "../errors.ts";
import { readText } from "../workspace/files.ts";
import { tryLock } from "../workspace/lock.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { privateFolder } from "../workspace/writer.ts";

const HEARTBEAT_MS = 250;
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

/** Runs land on the checkout's branch and work in its tree, so it has room for one, whatever the project. */
export function takeRunLock(root: string, slug: string): RunLock {
  for (const name of ["locks", "runs"]) privateFolder(root, name);
  const pulse = pulseFile(root);
  const unlock = tryLock(lockFile(root), 200);
  if (!unlock) {
    const message = `A run of ${readText(pulse) ?? "a project"} is under way here. \`specflo auto --off\` stops it.`;
    throw new SpecfloError("run-active", message);
  }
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

export function isRunning(root: string, slug: string): boolean {
  if (!existsSync(lockFile(root)) || readText(pulseFile(root)) !== slug) return false;
  const unlock = tryLock(lockFile(root), 0);
  unlock?.();
  return unlock === null;
}
