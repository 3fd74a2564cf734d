import { SpecfloError, systemCode } from "../errors.ts";

/**
 * Takes an exclusive lock that the OS frees when its holder dies: an open transaction on an empty SQLite file, which
 * works the same on every platform. Returns the function that releases it, or null if it stayed held for `waitMs`.
 */
export function tryLock(path: string, waitMs: number): (() => void) | null {
  // Loaded here, because commands that only read import the writer too.
  const { Database } = require("bun:sqlite") as typeof import("bun:sqlite");
  const database = new Database(path);
  try {
    database.run(`PRAGMA busy_timeout = ${waitMs}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE`);
  } catch (error) {
    database.close();
    if (systemCode(error) === "SQLITE_BUSY") return null;
    throw error;
  }
  return () => database.close();
}

const WAIT_MS = 60_000;

export function withLock<Result>(path: string, action: () => Result): Result {
  const release = tryLock(path, WAIT_MS);
  if (!release) {
    throw new SpecfloError("locked", `Another specflo has held ${path} for a minute. Let it finish, then try again.`);
  }
  try {
    return action();
  } finally {
    release();
  }
}
