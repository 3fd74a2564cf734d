import { CONFIG_FILE, parseWorkspace } from "../workspace/workspace.ts";
import { forkPoint, resolveCommit } from "./changes.ts";
import { judge, type Verdict } from "./judge.ts";
import { type ContractSet, loadContracts } from "./load.ts";
import type { Finding } from "./model.ts";
import { commitTree, type Tree } from "./tree.ts";
import { byPlace, notAmong } from "./violations.ts";
import { weakenings } from "./weakened.ts";

/** By that commit's own config, so that moving `contracts_dir` hides nothing. */
export function contractsAt(root: string, commit: string): ContractSet {
  const source = commitTree(root, commit);
  return loadContracts(parseWorkspace(root, source.text(CONFIG_FILE) ?? ""), source);
}

/** Measured from the fork, since a rule that `ref` gained afterwards is not one that this branch removed. */
export function weakenedSince(ref: string, now: ContractSet, tree: Tree): Finding[] {
  return weakenings(contractsAt(tree.root, forkPoint(tree.root, ref)), now, tree);
}

/** Adds what the contracts, waivers and baseline of `ref` find in today's files. */
export async function judgeAlsoBy(
  ref: string,
  verdict: Verdict,
  tree: Tree,
  paths: readonly string[] | null,
): Promise<Verdict> {
  const theirs = await judge(contractsAt(tree.root, resolveCommit(tree.root, ref)), tree, paths);
  const extra = notAmong(verdict.violations, theirs.violations).map((violation) => ({
    ...violation,
    message: `${violation.message} (by the contracts of ${ref})`,
  }));
  const faults = theirs.faults.filter(({ message }) => !verdict.faults.some((fault) => fault.message === message));
  return {
    ...verdict,
    violations: [...verdict.violations, ...extra].sort(byPlace),
    faults: [...verdict.faults, ...faults],
  };
}
