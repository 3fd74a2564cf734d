import { type CheckResult, caveatsOf } from "../../core/contracts/check.ts";
import { findingLine, violationLine } from "../../core/contracts/finding-lines.ts";
import type { Finding, Violation } from "../../core/contracts/model.ts";
import { VERSION } from "../../core/version.ts";
import { counted } from "../counted.ts";

export function violationJson({ rule, file, line, column, message, contract }: Violation): object {
  return { rule, file, line, column, message, contract };
}

export function checkJson({ ok, violations, faults, warnings, weakened, ...counts }: CheckResult): object {
  const { scanned, waived, baselined, rules } = counts;
  const totals = { files: scanned, rules: rules.length, waived, baselined };
  return { ok, violations: violations.map(violationJson), faults, warnings, weakened, counts: totals };
}

function summary(result: CheckResult): string {
  const { violations, faults, weakened } = result;
  const tallies: readonly (readonly [number, string])[] = [
    [faults.length, counted(faults.length, "fault")],
    [weakened.length, `${weakened.length} weakened`],
  ];
  const found = [
    counted(violations.length, "violation"),
    ...tallies.filter(([count]) => count).map(([, text]) => text),
    ...caveatsOf(result),
  ];
  const extent = `${counted(result.rules.length, "rule")}, ${counted(result.scanned, "file")}`;
  return `Contracts ${result.ok ? "hold" : "fail"}: ${found.join(", ")} (${extent}).`;
}

function text(result: CheckResult): string {
  return [
    ...result.warnings.map((finding) => findingLine(finding, "warning")),
    ...result.violations.map(violationLine),
    ...result.weakened.map((finding) => findingLine(finding, "weakened")),
    ...result.faults.map((finding) => findingLine(finding)),
    summary(result),
  ].join("\n");
}

interface Annotation extends Pick<Violation, "rule" | "file" | "line" | "column" | "message"> {
  readonly level: "error" | "warning";
}

function annotations({ ok, violations, faults, weakened, warnings }: CheckResult): Annotation[] {
  const from = (findings: readonly Finding[], level: Annotation["level"]): Annotation[] =>
    findings.map(({ code, rule, file, line, message }) => {
      return { level, rule: `specflo/${code}`, file, line, column: 1, message: rule ? `${rule}: ${message}` : message };
    });
  return [
    ...violations.map((violation): Annotation => ({ ...violation, level: "error" })),
    ...from(faults, "error"),
    ...from(weakened, ok ? "warning" : "error"),
    ...from(warnings, "warning"),
  ];
}

/** Workflow commands, which GitHub shows beside the lines of a pull request. */
function github(result: CheckResult): string {
  const data = (value: string): string => value.replace(/[%\r\n]/g, encodeURIComponent);
  const property = (value: string): string => value.replace(/[%\r\n:,]/g, encodeURIComponent);
  const lines = annotations(result).map(
    ({ level, rule, file, line, column, message }) =>
      `::${level} file=${property(file)},line=${line},col=${column},title=${property(rule)}::${data(message)}`,
  );
  return [...lines, summary(result)].join("\n");
}

function sarif(result: CheckResult): string {
  const found = annotations(result);
  const titles = new Map(found.map(({ rule }) => [rule, rule]));
  for (const { id, title } of result.rules) titles.set(id, title || id);
  const rules = [...titles].map(([id, title]) => ({ id, shortDescription: { text: title } }));
  const results = found.map(({ level, rule, file, line, column, message }) => {
    const artifactLocation = { uri: file.split("/").map(encodeURIComponent).join("/") };
    const physicalLocation = { artifactLocation, region: { startLine: line, startColumn: column } };
    return { ruleId: rule, level, message: { text: message }, locations: [{ physicalLocation }] };
  });
  const run = { tool: { driver: { name: "specflo", version: VERSION, rules } }, columnKind: "utf16CodeUnits", results };
  return JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] });
}

export const CHECK_FORMATS = {
  text,
  json: (result: CheckResult): string => JSON.stringify(checkJson(result)),
  sarif,
  github,
} as const;
