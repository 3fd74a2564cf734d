import { baselineFile, readBaseline, splitByBaseline } from "./baseline.ts";
import type { ContractSet } from "./load.ts";
import { aboutFile, type Finding } from "./model.ts";
import type { Tree } from "./tree.ts";
import { findViolations, type Scan } from "./violations.ts";
import { waiverTest } from "./waivers.ts";

export interface Verdict extends Scan {
  readonly warnings: readonly Finding[];
  readonly waived: number;
  readonly baselined: number;
}

/** The violations in `paths`, or in the whole tree for null, that neither a waiver nor the baseline excuses. */
export async function judge(set: ContractSet, tree: Tree, paths: readonly string[] | null): Promise<Verdict> {
  const scan = await findViolations(set, tree, paths);
  const entries = paths === null || scan.violations.length > 0 ? readBaseline(set).entries : [];
  const { known, fresh, unused } = splitByBaseline(scan.violations, entries, tree);
  const isWaived = waiverTest(set.contracts);
  const violations = fresh.filter((violation) => !isWaived(violation));
  const advice = `${unused} of its violations are gone. \`specflo contract baseline\` keeps them from coming back.`;
  const warnings = paths === null && unused > 0 ? [aboutFile(baselineFile(set), "stale-baseline", advice)] : [];
  return { ...scan, violations, warnings, waived: fresh.length - violations.length, baselined: known.length };
}
