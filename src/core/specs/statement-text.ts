import type { Statement } from "./area.ts";

type Labelled = readonly [label: string, value: string];

/** All but its title, in the order in which it is written and shown. */
export function labelledValues({ acceptance, scenarios, checks, files }: Statement): Labelled[] {
  return [
    ...(acceptance === "" ? [] : [["Acceptance", acceptance] as const]),
    ...scenarios.map((scenario): Labelled => ["Scenario", scenario]),
    ...checks.map((check): Labelled => ["Check", check]),
    ...(files.length === 0 ? [] : [["Files", files.join(", ")] as const]),
  ];
}

/** A statement under a heading, with every later line indented so that none reads as another requirement. */
export function statementText(heading: string, statement: Statement, more: readonly Labelled[] = []): string {
  const fields = [...labelledValues(statement), ...more];
  const lines = fields.flatMap(([label, value]) => (value ? `  ${label}: ${value}` : []));
  return [`${heading}: ${statement.text}`, ...lines].map((line) => line.replaceAll("\n", "\n    ")).join("\n");
}
