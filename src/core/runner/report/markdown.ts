import { firstLine } from "../../documents/values.ts";

/** Any text as one line that markdown shows as it is. */
export const plain = (text: string, most = 200): string =>
  firstLine(text, most)
    .replace(/\p{Cc}/gu, " ")
    .replace(/[\\`*_[\]<>|&~]/g, "\\$&");

/** A sentence of ours that may quote a user's text: its code spans stay, and the rest is made plain. */
export const sentence = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .split(/(`[^`]+`)/)
    .map((part, index) => (index % 2 === 1 ? part : plain(part, 1000)))
    .join("");

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  return rows.length === 0 ? [] : [line(header), line(header.map(() => "---")), ...rows.map(line)];
}

export function section(title: string, lines: readonly string[], otherwise: string): string {
  return `## ${title}\n\n${lines.join("\n") || otherwise}\n`;
}
