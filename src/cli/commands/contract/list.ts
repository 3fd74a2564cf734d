import { findingLine, oneLine } from "../../../core/contracts/finding-lines.ts";
import { journeysOf } from "../../../core/contracts/journeys.ts";
import { loadContracts } from "../../../core/contracts/load.ts";
import type { Contract, Pattern, Rule } from "../../../core/contracts/model.ts";
import { showRegex } from "../../../core/contracts/pattern.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { ContractsCommand } from "../../contracts/contracts-command.ts";

export default class ContractList extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "List the contracts with their rules, journeys and waivers",
    examples: [["With scopes and patterns", "$0 contract list --json"]],
  });

  report(): Report {
    const set = loadContracts(this.workspace());
    const { contracts } = set;
    const json = {
      contracts: contracts.map(({ id, file, coversReqs, rules, journey, faults, warnings }) => {
        return {
          id,
          file,
          covers_reqs: coversReqs,
          enforceable: rules.length > 0 || journey !== null,
          faults,
          warnings,
        };
      }),
      rules: set.rules.map(ruleJson),
      journeys: journeysOf(set).map(({ testFile, ...journey }) => ({ ...journey, test_file: testFile })),
      waivers: contracts.flatMap((contract) => contract.waivers),
    };
    const none = `No contracts in ${set.folder}. Start with \`specflo contract init\`.`;
    return { json, text: contracts.map(contractText).join("\n") || none };
  }
}

function ruleJson({ id, title, contract, line, scope, ...rule }: Rule): object {
  const shown = (patterns: readonly Pattern[]): object[] =>
    patterns.map(({ regex, message }) => ({ pattern: showRegex(regex), message }));
  const match = rule.everyFile ? "every-file" : "any-file";
  const options = { match, ignore_comments: rule.ignoreComments, optional_scope: rule.optionalScope };
  return {
    id,
    title,
    contract,
    line,
    scope,
    ...options,
    forbidden: shown(rule.forbidden),
    required: shown(rule.required),
  };
}

function contractText({ file, rules, journey, waivers, faults, warnings }: Contract): string {
  const rows = [
    ...(journey
      ? [[journey.id, `${journey.criticality} journey, tested by ${journey.testFile}`]]
      : rules.map((rule) => [rule.id, rule.title || rule.scope.join(", ")])),
    ...waivers.map(({ rule, expires, reason }) => [rule, `waived until ${expires}: ${reason}`]),
  ];
  const findings = [
    ...faults.map((fault) => findingLine(fault)),
    ...warnings.map((item) => findingLine(item, "warning")),
  ];
  const table = columns(
    rows.map((row) => row.map(oneLine)),
    "  ",
  );
  return [file, table, ...findings.map((line) => `  ${line}`)].filter(Boolean).join("\n");
}
