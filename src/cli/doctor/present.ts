import { columns } from "../columns.ts";
import { counted } from "../counted.ts";
import type { NamedFinding } from "./examine.ts";

export function countOf(findings: readonly NamedFinding[], status: NamedFinding["status"]): number {
  return findings.filter((finding) => finding.status === status).length;
}

export function presentFindings(findings: readonly NamedFinding[]): string {
  const rows = findings.flatMap(({ status, name, message, fix }) => [
    [status, name, message],
    ...(fix ? [["", "", `fix: ${fix}`]] : []),
  ]);
  const tally = (["fault", "warning"] as const).map((status) => counted(countOf(findings, status), status));
  return `${columns(rows)}\n\n${tally.join(", ")}.`;
}
