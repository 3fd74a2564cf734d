import { join, posix } from "node:path";
import { MAX_FIELD_BYTES } from "../../documents/limits.ts";
import { yamlScalar } from "../../documents/yaml-edit.ts";
import { SpecfloError } from "../../errors.ts";
import { tooLarge } from "../../workspace/files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { transact } from "../../workspace/writer.ts";
import { fieldsOf, textOf } from "../fields.ts";
import { findingLine } from "../finding-lines.ts";
import { type ContractSet, loadContracts } from "../load.ts";
import { type Rule, ruleIdsOf } from "../model.ts";
import { parseContract } from "../parse-contract.ts";
import { isSlashed } from "../pattern.ts";
import { faultsOf } from "../soundness.ts";
import { findRule } from "./find-rule.ts";
import { putInList } from "./list-edit.ts";

export interface RuleRequest {
  readonly id: string;
  readonly title?: string;
  readonly message?: string;
  readonly scope: readonly string[];
  readonly forbid: readonly string[];
  readonly require: readonly string[];
  readonly violation: readonly string[];
  readonly compliant: readonly string[];
  readonly everyFile: boolean;
  readonly ignoreComments: boolean;
  readonly optionalScope: boolean;
  /** A contract's ID, or the name of a new one. By default, the prefix of the rule's ID. */
  readonly contract?: string;
  /** Rewrites the rule that has this ID, where it stands. */
  readonly replace: boolean;
}

const NAME = /^[A-Za-z][\w.-]*$/;

/** Writes the rule only if it compiles, its scope matches a file and its examples agree with it. */
export function addRule(workspace: Workspace, request: RuleRequest): Rule {
  if (!NAME.test(request.id)) throw new SpecfloError("invalid-input", "A rule's ID is one word, such as AUTH-001.");
  if (request.forbid.length + request.require.length === 0) {
    throw new SpecfloError("invalid-input", "A rule needs a pattern. Give --forbid or --require.");
  }
  if (JSON.stringify(ruleItem(request)).length > MAX_FIELD_BYTES) throw tooLarge("The rule", MAX_FIELD_BYTES);
  return transact(workspace.root, () => {
    const set = loadContracts(workspace);
    const old = request.replace ? findRule(set.contracts, request, ruleIdsOf) : null;
    const [id, home] = old ? [old.id, old.contract] : [request.id, homeOfNew(set, request)];
    const isOld = (existing: unknown): boolean => textOf(fieldsOf(existing).get("id")) === id;
    const text = putInList(home.file, home.text, ["rules", "non_negotiable"], ruleItem({ ...request, id }), isOld);
    const contract = parseContract(home.file, text);
    const rule = contract.rules.find((candidate) => candidate.id === id);
    if (ruleIdsOf(contract).filter((other) => other === id).length > 1)
      throw new SpecfloError("exists", `${id} is not under rules.non_negotiable. Edit it in ${home.file}.`);
    const faults = faultsOf(contract, set.source).filter((fault) => fault.rule === id || fault.rule === null);
    if (!rule || faults.length > 0) {
      const causes = faults.map((fault) => findingLine(fault).replace(/^.*?: fault: /, "  "));
      throw new SpecfloError("invalid-contract", ["The rule was not added.", ...causes].join("\n"));
    }
    return { edits: [{ kind: "write", path: join(workspace.root, home.file), text }], result: rule };
  });
}

function homeOfNew(set: ContractSet, { id, contract: typed }: RuleRequest): { file: string; text: string } {
  const taken = set.contracts.find((contract) => ruleIdsOf(contract).includes(id));
  if (taken) {
    const advice = "Choose another ID, or correct it with --replace.";
    throw new SpecfloError("exists", `${id} is already in ${taken.file}. ${advice}`);
  }
  const name = typed ?? id.replace(/[-_]\d+$/, "").toLowerCase();
  const file = posix.join(set.folder, `feature_${name}.yml`);
  const existing = set.contracts.find(
    (contract) => [contract.id, contract.file].includes(name) || contract.file === file,
  );
  if (existing) return { file: existing.file, text: set.source.text(existing.file) ?? "" };
  if (!NAME.test(name)) throw new SpecfloError("invalid-input", "--contract is one word, such as billing.");
  return { file, text: `contract_meta:\n  id: ${yamlScalar(name)}\n  version: 1\n` };
}

function ruleItem(request: RuleRequest): object {
  const { id, title, message = title, scope, violation, compliant } = request;
  const patterns = (typed: readonly string[]): object[] =>
    typed.map((text) => ({ pattern: isSlashed(text) ? text : `/${text}/`, ...(message && { message }) }));
  return {
    id,
    ...((title ?? message) && { title: title ?? message }),
    scope,
    ...(request.everyFile && { match: "every-file" }),
    ...(request.ignoreComments && { ignore_comments: true }),
    ...(request.optionalScope && { optional_scope: true }),
    behavior: {
      ...(request.forbid.length > 0 && { forbidden_patterns: patterns(request.forbid) }),
      ...(request.require.length > 0 && { required_patterns: patterns(request.require) }),
    },
    ...(violation.length + compliant.length > 0 && { examples: { violations: violation, compliant } }),
  };
}
