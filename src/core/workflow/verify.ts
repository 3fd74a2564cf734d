import { openProject, type Target } from "../projects/catalog.ts";
import { planNamed, planProject, type Waiver } from "../proof/check-plan.ts";
import { gatherEvidence, type Outcome, recordEvidence, refreshProofs } from "../proof/evidence.ts";
import type { CheckOptions } from "../proof/run-checks.ts";
import { changeProject } from "./change.ts";

export interface Verification {
  readonly ok: boolean;
  readonly results: readonly Outcome[];
  readonly waived: readonly Waiver[];
}

/** Runs the named entries' checks, or all that should hold by now. A shelved or complete project is judged and left as it is. */
export async function verify(target: Target, ids: readonly string[], options: CheckOptions): Promise<Verification> {
  const files = openProject(target);
  const { checks, waived } = ids.length > 0 ? planNamed(files, ids) : planProject(files);
  const run = await gatherEvidence(files, checks, options);
  if (files.project.status === "active" && checks.length > 0) {
    changeProject({ ...target, name: files.slug }, (draft) => {
      recordEvidence(draft, run);
      refreshProofs(draft, run.results);
    });
  }
  return { ok: run.results.every(({ passed }) => passed), results: run.results, waived };
}
