import { normalizeId } from "../documents/ids.ts";
import { SpecfloError } from "../errors.ts";
import { type PlannedCheck, planChecks, type Waiver } from "../proof/check-plan.ts";
import type { Outcome } from "../proof/evidence.ts";
import { type CheckOptions, runChecks } from "../proof/run-checks.ts";
import { type LivingRequirement, versionOf } from "../specs/area.ts";
import { LivingDraft, provenField } from "../specs/area-edits.ts";
import { type ChangeTest, changesSince } from "../specs/changed-since.ts";
import { CodeIndex } from "../specs/code-index.ts";
import { saveResults } from "../specs/last-results.ts";
import { isProvenBy } from "../specs/proven.ts";
import { findLiving, livingRequirements } from "../specs/store.ts";
import { today } from "../workspace/clock.ts";
import { loadWorkspace, type Workspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { judgeContracts } from "./contract-gates.ts";
import { projectWork } from "./project-work.ts";

export interface Verification {
  readonly ok: boolean;
  readonly results: readonly Outcome[];
  readonly waived: readonly Waiver[];
  /** How many requirements and tasks were left out because their files did not change. */
  readonly skipped: number;
  /** The living requirements whose proof was written. */
  readonly recorded: readonly string[];
}

export interface LivingOptions extends CheckOptions {
  /** Leaves out what names files, none of which changed since this commit. */
  readonly changed?: string;
  /** Writes the proof of each living requirement that passes into its spec. */
  readonly record?: boolean;
}

/** All that the repo promises: living checks, what unarchived projects have done, `test_command` and the contracts. */
export async function verifyAll(workspace: Workspace, options: LivingOptions): Promise<Verification> {
  const cwd = options.cwd ?? workspace.root;
  const all = livingRequirements(workspace);
  const { items, waived, replaced } = projectWork(workspace, new Map(all.map((item) => [item.id, item])));
  const changes: ChangeTest | null =
    options.changed === undefined ? null : changesSince(workspace, cwd, options.changed);
  const standing = all.filter(({ id }) => !replaced.has(id));
  const living = changes ? standing.filter((item) => changes.touches(item) || changes.rewrote(item)) : standing;
  const done = changes ? items.filter((item) => changes.touches(item) || item.concerns.some(changes.reaches)) : items;
  const checked = (list: readonly { checks: readonly string[] }[]): number =>
    list.filter(({ checks }) => checks.length > 0).length;
  const skipped = checked([...standing, ...items]) - checked([...living, ...done]);

  const own = await runAndRecord(
    workspace,
    living,
    planChecks([...living, ...done], workspace.config.test_command, true),
    options,
  );
  const results = [...own.results, ...(await judgeContracts(workspace, options))];
  if (results.length + skipped === 0) {
    const way = "Run `specflo config set test_command CMD`, or add a check with `specflo spec add`.";
    throw new SpecfloError(
      "nothing-to-run",
      `There is nothing to verify: no living check, finished task, contract or test_command. ${way}`,
    );
  }
  return { ok: results.every(({ passed }) => passed), results, waived, skipped, recorded: own.recorded };
}

/** `test_command` stands in for one that has no check. */
export function verifyLiving(workspace: Workspace, ids: readonly string[], options: LivingOptions): Promise<LivingRun> {
  const suite = workspace.config.test_command;
  const living = [...new Set(ids.map(normalizeId))].map((id) => findLiving(workspace, id));
  const bare = living.find(({ checks }) => checks.length === 0);
  if (bare && suite === null) {
    throw new SpecfloError(
      "nothing-to-run",
      `${bare.id} has no check to run. Give it a Check line, or set test_command.`,
    );
  }
  return runAndRecord(workspace, living, planChecks(living, suite, bare !== undefined), options);
}

interface LivingRun {
  readonly results: readonly Outcome[];
  readonly recorded: readonly string[];
}

async function runAndRecord(
  workspace: Workspace,
  living: readonly LivingRequirement[],
  checks: readonly PlannedCheck[],
  options: LivingOptions,
): Promise<LivingRun> {
  // Hashed first: what changes while the checks run has not been proven.
  const code = new CodeIndex(workspace, options.cwd);
  const hashes = new Map(options.record ? living.map((item) => [item, code.hashOf(item.files)]) : []);
  // The first ID names the log file.
  const named = checks.map((check) => ({
    ...check,
    ids: check.ids.slice(0, 1).map((id) => id.slice(id.indexOf("/") + 1)),
  }));
  const ran = await runChecks(workspace, named, options);
  const results = ran.map((result, index) => ({ ...result, ...checks[index], redThenGreen: false }));
  if (living.length > 0) saveResults(workspace.root, results);

  const passed = new Set(results.flatMap((result) => (result.passed ? result.command : [])));
  const proofs = [...hashes].filter(([item]) => isProvenBy(item, passed, workspace.config.test_command));
  return { results, recorded: proofs.length > 0 ? recordProofs(workspace.root, proofs) : [] };
}

/** One that was edited while its checks ran, or whose record is still true, is left as it is. */
function recordProofs(root: string, proofs: readonly (readonly [LivingRequirement, string])[]): string[] {
  return transact(root, () => {
    const draft = new LivingDraft(loadWorkspace(root));
    const areas = new Set(proofs.map(([{ area }]) => area));
    const current = new Map(
      [...areas].flatMap((name) => draft.area(name)?.requirements ?? []).map((item) => [item.id, item]),
    );
    const recorded = proofs.flatMap(([checked, code]) => {
      const [item, version] = [current.get(checked.id), versionOf(checked)];
      if (!item || versionOf(item) !== version || (item.proven?.version === version && item.proven.code === code))
        return [];
      draft.set(item, provenField(today(), item, code));
      return item.id;
    });
    return { edits: draft.edits(), result: recorded };
  });
}
