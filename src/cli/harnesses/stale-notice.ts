import { print, STDERR } from "../output.ts";

/** Commands that deal with the skills themselves, or whose stderr a program reads. */
const QUIET = ["skills", "setup", "doctor", "update", "hook", "merge-driver", "completion", "agent", "lease"];

/** Advice only: whatever goes wrong here leaves the command's result as it was. */
export async function noteStaleSkills(path: readonly string[], cwd: string): Promise<void> {
  if (process.env.CI || process.env.AGENTSQUIRE_NO_UPDATE_CHECK || QUIET.includes(path[0] ?? "")) return;
  try {
    const notice = await (await import("../../core/harnesses/skills/stale.ts")).staleNotice(cwd);
    if (notice) print(STDERR, `note: ${notice}`);
  } catch {
    // An unreadable skills folder is for `skills status` to report.
  }
}
