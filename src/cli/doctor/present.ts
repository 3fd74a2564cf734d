import { columns } from "../columns.ts";
import type { NamedFinding } from "./examine.ts";

export function countOf(findings: readonly NamedFinding[], status: NamedFinding["status"]): number {
  return findings.filter((finding) => finding.status === status).length;
}

export function presentFindings(findings: readonly NamedFinding[]): string {
  const rows = findings.flatMap(({ status, name, message, fix }) => [
    [status, name, message],
    ...(fix ? [["", "", `fix: ${fix}`]] : []),
  ]);
  const tally = (["fault", "warning"] as const).map((status) => {
    const count = countOf(findings, status);
    return `${count} ${status}${count === 1 ? "" : "s"}`;
  });
  return `${columns(rows)}\n\n${tally.join(", ")}.`;
}
