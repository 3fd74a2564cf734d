import { openProject, openProjectIfAny, type Target } from "../projects/catalog.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { type PlannedCheck, planNamed, planProject } from "../proof/check-plan.ts";
import { gatherEvidence, type Outcome, recordEvidence, refreshProofs } from "../proof/evidence.ts";
import type { CheckOptions } from "../proof/run-checks.ts";
import { areaOfId } from "../specs/area-name.ts";
import { changeProject } from "./change.ts";
import { judgeContracts } from "./contract-gates.ts";
import type { LivingOptions, Verification } from "./verify-living.ts";

function groupOf(id: string): "journeys" | "living" | "entries" {
  return /^J-/i.test(id) ? "journeys" : areaOfId(id) === null ? "entries" : "living";
}

/**
 * Runs the named entries', living requirements' and journeys' checks. With none named, it runs what the project has
 * finished and the contracts, or with no project all that the repo promises. A shelved or complete project is judged
 * and left as it is.
 */
export async function verify(target: Target, ids: readonly string[], options: LivingOptions): Promise<Verification> {
  const { journeys = [], living = [], entries = [] } = Object.groupBy(ids, groupOf);
  const whole = ids.length === 0;
  const files = entries.length > 0 ? openProject(target) : openProjectIfAny(target);
  if (whole && !files) return (await import("./verify-living.ts")).verifyAll(target.workspace, options);
  const plan = files && (whole ? planProject(files) : entries.length > 0 && planNamed(files, entries));
  const kept =
    living.length > 0
      ? await (await import("./verify-living.ts")).verifyLiving(target.workspace, living, options)
      : null;
  const own = files && plan ? await verifyProject(target, files, plan.checks, options) : [];
  const contracts = whole || journeys.length > 0 ? await judgeContracts(target.workspace, options, journeys) : [];
  const results = [...(kept?.results ?? []), ...own, ...contracts];
  return {
    ok: results.every(({ passed }) => passed),
    results,
    waived: plan ? plan.waived : [],
    skipped: 0,
    recorded: kept?.recorded ?? [],
  };
}

async function verifyProject(
  target: Target,
  files: ProjectFiles,
  checks: readonly PlannedCheck[],
  options: CheckOptions,
): Promise<readonly Outcome[]> {
  const run = await gatherEvidence(files, checks, options);
  if (files.project.status === "active") {
    changeProject({ ...target, name: files.slug }, (draft) => {
      recordEvidence(draft, run);
      refreshProofs(draft, run.results);
    });
  }
  return run.results;
}
