import type { ContractLink } from "../../core/contracts/links.ts";
import { summarizeIds } from "../../core/documents/ids.ts";
import { firstLine } from "../../core/documents/values.ts";
import type { Trace } from "../../core/proof/trace.ts";
import { describeEvidence } from "../../core/proof/trace.ts";

export function traceText({ entries, orphans, superseded_links, dangling_links, id, dependents }: Trace): string {
  const lines = entries.flatMap((node) => {
    if (node.status !== "active" && node.id !== id) return [];
    const links = [
      node.from.length > 0 && ` <- ${node.from.join(", ")}`,
      node.depends_on.length > 0 && ` (after ${summarizeIds(node.depends_on)})`,
    ];
    const marks = [
      node.status !== "active" && node.status,
      node.progress,
      node.proof,
      node.changed && "changed since approval",
    ].filter(Boolean);
    const indent = { decision: "", requirement: "  ", task: "    ", milestone: "" }[node.kind];
    return [
      `${indent}${node.id} ${firstLine(node.text, 80)}${links.filter(Boolean).join("")}${marks.length > 0 ? ` [${marks.join(", ")}]` : ""}`,
      ...node.checks.map(
        ({ command, evidence }) => `${indent}  $ ${firstLine(command, 100)}: ${describeEvidence(evidence)}`,
      ),
    ];
  });
  const remarks = [
    ...(dependents ? [`Depends on ${id}: ${summarizeIds(dependents, 50) || "nothing"}`] : []),
    ...orphans.map((orphan) => `Orphan: ${orphan.id} has no ${orphan.lacks}`),
    ...superseded_links.map(
      (link) =>
        `${link.id} links to the superseded ${link.to}${link.superseded_by ? ` (now ${link.superseded_by})` : ""}`,
    ),
    ...dangling_links.map((link) => `${link.id} links to ${link.to}, which does not exist`),
  ];
  return [lines.join("\n") || "Nothing is recorded yet.", remarks.join("\n")].filter(Boolean).join("\n\n");
}

/** Inside a quoted label, anything but letters, digits and a few plain marks becomes one of Mermaid's entity codes. */
const mermaidLabel = (text: string): string =>
  `"${text.replace(/[^\p{L}\p{N} .,_/-]/gu, (char) => `#${char.codePointAt(0)};`)}"`;

export function traceMermaid({ entries }: Trace, contracts: readonly ContractLink[] = []): string {
  const names = new Map(entries.map(({ id }) => [id, id.replaceAll("-", "_")]));
  const lines = entries.flatMap((node) => {
    const name = names.get(node.id);
    const state = node.status === "active" ? (node.proof ?? node.progress) : node.status;
    const edges = (ids: readonly string[], arrow: string): string[] =>
      ids.flatMap((id) => (names.has(id) ? `${names.get(id)} ${arrow} ${name}` : []));
    return [
      `${name}[${mermaidLabel(`${node.id} ${firstLine(node.text, 60)}${state ? `, ${state}` : ""}`)}]`,
      ...edges(node.from, "-->"),
      ...edges(node.depends_on, "-.->"),
      ...node.checks.map(
        ({ command, evidence }, index) =>
          `${name} --> ${name}_check${index}([${mermaidLabel(`${firstLine(command, 60)}, ${describeEvidence(evidence)}`)}])`,
      ),
    ];
  });
  const guards = contracts.flatMap(({ kind, id, covers }, index) => [
    `contract${index}[[${mermaidLabel(`${kind} ${firstLine(id, 60)}`)}]]`,
    ...covers.flatMap((covered) => (names.has(covered) ? `${names.get(covered)} --> contract${index}` : [])),
  ]);
  return ["flowchart LR", ...lines, ...guards].join("\n  ");
}
