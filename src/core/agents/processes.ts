import { readFileSync } from "node:fs";

const POLL_MS = 5;

/** A negative id names a process group. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** It has ended, and only waits to be reaped, which a container's init may be slow to do. Linux alone tells. */
function isZombie(pid: number): boolean {
  try {
    return /^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, "latin1"));
  } catch {
    return false;
  }
}

export async function untilGone(pid: number, limitMs: number): Promise<void> {
  for (let waited = 0; waited < limitMs && isRunning(pid) && !isZombie(pid); waited += POLL_MS)
    await Bun.sleep(POLL_MS);
}
