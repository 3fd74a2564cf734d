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
/** Holds the slug of the latest run, and is touched from the end of its recovery for as long as it lives. */
const pulseFile = (root: string): string => join(root, ".specflo/runs/latest");

export interface RunLock {
  /** Whatever changed after this time was not the work of the run before. */
  readonly previousEnd: number;
  /** Until this is called `previousEnd` stands for the next run too, so a recovery that fails can be done again. */
  recovered(): void;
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
  const lastBeat = statSync(pulse, { throwIfNoEntry: false })?.mtime ?? new Date();
  const beat = (time = new Date()): void => {
    if (existsSync(pulse)) utimesSync(pulse, time, time);
  };
  replaceFile(pulse, slug, { durable: false });
  beat(lastBeat);
  let timer: Timer | undefined;
  return {
    previousEnd: lastBeat.getTime() + LAST_WRITE_MS,
    recovered() {
      beat();
      timer = setInterval(beat, HEARTBEAT_MS);
    },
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
