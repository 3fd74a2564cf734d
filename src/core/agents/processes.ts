const POLL_MS = 5;

/** A negative id names a process group. */
export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

export async function untilGone(pid: number, limitMs: number): Promise<void> {
  for (let waited = 0; waited < limitMs && isRunning(pid); waited += POLL_MS) await Bun.sleep(POLL_MS);
}
