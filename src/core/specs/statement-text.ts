import type { Statement } from "./area.ts";

/** A statement under a heading, with every later line indented so that none reads as another requirement. */
export function statementText(
  heading: string,
  { text, acceptance, scenarios, checks, files }: Statement,
  more: readonly (readonly [label: string, value: string])[] = [],
): string {
  const fields = [
    ["Acceptance", acceptance],
    ...scenarios.map((scenario) => ["Scenario", scenario]),
    ...checks.map((check) => ["Check", check]),
    ["Files", files.join(", ")],
    ...more,
  ];
  const lines = fields.flatMap(([label, value]) => (value ? `  ${label}: ${value}` : []));
  return [`${heading}: ${text}`, ...lines].map((line) => line.replaceAll("\n", "\n    ")).join("\n");
}
