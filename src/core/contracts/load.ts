import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import { CONFIG_KEYS } from "../workspace/config-keys.ts";
import { findRoot, fromRoot, loadWorkspace, type Workspace } from "../workspace/workspace.ts";
import type { Contract, Rule } from "./model.ts";
import { parseContract, unreadableContract } from "./parse-contract.ts";
import { type Tree, workingTree } from "./tree.ts";

export interface ContractSet {
  /** From the root. */
  readonly folder: string;
  /** Where the contracts and their baseline were read from. */
  readonly source: Tree;
  readonly contracts: readonly Contract[];
  readonly rules: readonly Rule[];
}

/** Contracts need no `specflo init`. Without one, the root is the nearest folder with contracts or a `.git`. */
export function contractsWorkspace(cwd: string): Workspace {
  const root = findRoot(cwd);
  if (root !== null) return loadWorkspace(root);
  for (let folder = cwd; dirname(folder) !== folder; folder = dirname(folder)) {
    const marks = [CONFIG_KEYS.contracts_dir.fallback, ".git"];
    if (marks.some((mark) => existsSync(join(folder, mark)))) return loadWorkspace(folder);
  }
  return loadWorkspace(cwd);
}

export function contractsFolder(workspace: Workspace): string {
  return fromRoot(workspace, resolve(workspace.root, workspace.config.contracts_dir));
}

export function loadContracts(workspace: Workspace, source: Tree = workingTree(workspace.root)): ContractSet {
  const folder = contractsFolder(workspace);
  const contracts = source
    .filesIn(folder)
    .filter((file) => /\.ya?ml$/i.test(file) && !/(?:^|\/)(?:CONTRACT_INDEX\.ya?ml|\.[^/]*)$/i.test(file))
    .sort()
    .map((file) => {
      const text = attempt(() => source.text(file) ?? "");
      return text instanceof SpecfloError ? unreadableContract(file, text) : parseContract(file, text);
    });
  return { folder, source, contracts, rules: contracts.flatMap((contract) => contract.rules) };
}

/** A folder of that name may hold something else, such as OpenAPI files, and then gates nothing. */
export function isInForce({ contracts }: ContractSet): boolean {
  return contracts.some(gates);
}

function gates({ rules, journey, faults }: Contract): boolean {
  return journey !== null || rules.length + faults.length > 0;
}

/** As opposed to other YAML in the same folder. One in prose counts, by its ID or its advice. */
export function isContract(contract: Contract): boolean {
  return gates(contract) || contract.id !== contract.file || contract.otherIds.length > 0;
}

export function requireContracts(set: ContractSet): ContractSet {
  if (set.contracts.length > 0) return set;
  const advice = "Start with `specflo contract init`, or set contracts_dir.";
  throw new SpecfloError("no-contracts", `There are no contracts in ${set.folder}. ${advice}`);
}
