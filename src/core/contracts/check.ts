import type { Workspace } from "../workspace/workspace.ts";
import { forkPoint, pathsChangedSince, stagedPaths } from "./changes.ts";
import { missingJourneyTests } from "./journeys.ts";
import { judge, type Verdict } from "./judge.ts";
import { type ContractSet, loadContracts, requireContracts } from "./load.ts";
import { aboutFile, type Finding, type Rule } from "./model.ts";
import { isUnder, scopeTest } from "./scope.ts";
import { faultsOf, warningsOf } from "./soundness.ts";
import { indexTree, type Tree, workingTree } from "./tree.ts";

export interface CheckOptions {
  /** Files and folders, from the root. */
  readonly paths?: readonly string[];
  readonly staged?: boolean;
  readonly changed?: string;
  readonly against?: string;
  /** A person has agreed to the rules that were loosened since `against`. */
  readonly allowWeakened?: boolean;
  /** Warnings fail too. */
  readonly strict?: boolean;
}

export interface CheckResult extends Verdict {
  readonly ok: boolean;
  readonly rules: readonly Rule[];
  readonly weakened: readonly Finding[];
}

export async function checkContracts(workspace: Workspace, options: CheckOptions = {}): Promise<CheckResult> {
  const tree = options.staged ? indexTree(workspace.root) : workingTree(workspace.root);
  const set = contractsFor(workspace, tree, options);
  const paths = selectedPaths(tree, options);
  // Listed first, so that a git that hangs is waited for once and not again after the scan has failed.
  tree.files();
  const judging = judge(set, tree, paths);

  // This runs while the workers scan.
  const journeys = paths === null ? missingJourneyTests(set, tree) : { faults: [], warnings: [] };
  const faults = [...set.contracts.flatMap((contract) => faultsOf(contract, tree)), ...journeys.faults];
  const warnings = [
    ...warningsOf(set),
    ...journeys.warnings,
    ...unlistedPaths(tree, options),
    ...deadLinks(set, tree, paths),
  ];
  if (faults.length + set.rules.length === 0 && !options.staged && !set.contracts.some(({ journey }) => journey)) {
    faults.push(aboutFile(set.folder, "nothing-to-check", "no contract has a rule that can be enforced."));
  }

  let verdict = await judging;
  let weakened: readonly Finding[] = [];
  if (options.against !== undefined) {
    const { judgeAlsoBy, weakenedSince } = await import("./against.ts");
    weakened = weakenedSince(options.against, set, tree);
    if (!options.allowWeakened) verdict = await judgeAlsoBy(options.against, verdict, tree, paths);
  }
  faults.push(...verdict.faults);
  warnings.push(...verdict.warnings);
  const failures = [verdict.violations, faults, options.allowWeakened ? [] : weakened, options.strict ? warnings : []];
  return { ...verdict, faults, warnings, weakened, rules: set.rules, ok: failures.every((list) => list.length === 0) };
}

/** What a verdict of "ok" would not say. */
export function caveatsOf({ warnings, waived, baselined }: Verdict): string[] {
  const unenforced = warnings.filter(({ code }) => code === "unenforceable").length;
  const others = warnings.length - unenforced;
  const tallies: readonly (readonly [number, string])[] = [
    [unenforced, "not enforced"],
    [others, others === 1 ? "warning" : "warnings"],
    [waived, "waived"],
    [baselined, "in the baseline"],
  ];
  return tallies.filter(([count]) => count > 0).map(([count, what]) => `${count} ${what}`);
}

/**
 * A commit is judged by the contracts that it holds, so an unstaged edit loosens nothing. One from before there were
 * any must still be possible to make. With `against`, having none is itself the finding.
 */
function contractsFor(workspace: Workspace, tree: Tree, { staged, against }: CheckOptions): ContractSet {
  const set = loadContracts(workspace, tree);
  if (staged) return set.contracts.length > 0 ? set : loadContracts(workspace);
  return against === undefined ? requireContracts(set) : set;
}

function selectedPaths(tree: Tree, { paths = [], staged, changed }: CheckOptions): readonly string[] | null {
  const { root } = tree;
  const touched = staged
    ? stagedPaths(root)
    : changed === undefined
      ? null
      : pathsChangedSince(root, forkPoint(root, changed));
  if (paths.length === 0 || paths.includes("")) return touched;
  return (touched ?? tree.files()).filter((file) => paths.some((path) => isUnder(file, path)));
}

function unlistedPaths(tree: Tree, { paths = [] }: CheckOptions): Finding[] {
  return paths
    .filter((path) => !tree.files().some((file) => isUnder(file, path)))
    .map((path) => aboutFile(path, "not-listed", "not scanned: git ignores it, or it holds no file."));
}

/** Git holds the link and not what it leads to, so that is no part of the repo. */
function deadLinks({ rules }: ContractSet, tree: Tree, paths: readonly string[] | null): Finding[] {
  const dead = [...tree.links().paths].flatMap(([link, leadsIn]) => (leadsIn ? [] : link));
  const scopes = dead.length > 0 ? rules.map(({ scope }) => scopeTest(scope)) : [];
  return dead
    .filter((link) => scopes.some((covers) => covers(link)) && (paths?.includes(link) ?? true))
    .map((link) => aboutFile(link, "not-listed", "not scanned: it is a link to nothing that git lists in this repo."));
}
