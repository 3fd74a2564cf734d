import { findingLine, oneLine } from "../../core/contracts/finding-lines.ts";
import type { ContractLinks } from "../../core/contracts/links.ts";

export function linksText({ links, problems }: ContractLinks): string {
  const linked = links.filter(({ covers }) => covers.length > 0);
  return [
    ...linked.map(({ kind, id, covers }) => oneLine(`${kind} ${id} <- ${covers.join(", ")}`)),
    ...problems.map((problem) => findingLine(problem, problem.code)),
  ].join("\n");
}
