import { fingerprint } from "../documents/fingerprint.ts";
import type { Task } from "../projects/plan.ts";

export type Proof = "proven" | "suite" | "attested" | "waived" | "stale";

/** What `task done` runs: the task's own checks, or else the whole suite. */
export function commandsOf({ checks }: Task, suite: string | null): readonly string[] {
  return checks.length > 0 || suite === null ? checks : [suite];
}

/** The proof that a task earns when its commands pass. */
export function earnedProof(task: Task, suite: string | null): Proof {
  return task.checks.length > 0 ? "proven" : suite === null ? "attested" : "suite";
}

/** The `Proof` field: how the task was closed, and a fingerprint of the commands that this was about. */
export function proofField(proof: Proof, commands: readonly string[]): string {
  return proof === "attested" || proof === "stale" ? proof : `${proof} ${fingerprint(commands.join("\0"))}`;
}

/** Null unless the task is done. One marked done by hand, or whose commands have changed since, is stale. */
export function proofOf(task: Task, suite: string | null): Proof | null {
  if (task.progress !== "done") return null;
  const stored = task.entry.stored("proof")?.toLowerCase() ?? "attested";
  if (stored === "attested") return task.checks.length > 0 ? "stale" : "attested";
  const claimed = stored.startsWith("waived") ? "waived" : earnedProof(task, suite);
  return stored === proofField(claimed, commandsOf(task, suite)) ? claimed : "stale";
}

export function countProofs(tasks: readonly Task[], suite: string | null): Record<Proof, number> {
  const counts = { proven: 0, suite: 0, attested: 0, waived: 0, stale: 0 };
  for (const task of tasks) {
    const proof = proofOf(task, suite);
    if (proof) counts[proof]++;
  }
  return counts;
}
