import type { Finding, Violation } from "./model.ts";

/** A file's name or a message may hold a line break, which must not start a line of a report. */
export function oneLine(text: string): string {
  return text.replace(/[\r\n]+/g, " ");
}

export function violationLine({ file, line, column, rule, message }: Violation): string {
  return oneLine(`${file}:${line}:${column}: ${rule} ${message}`);
}

export function findingLine({ file, line, rule, message }: Finding, label = "fault"): string {
  return oneLine(`${file}:${line}: ${label}: ${rule === null ? "" : `${rule}: `}${message}`);
}

/** For a reader with little room, such as a model. */
export function firstLines(lines: readonly string[], count = 20): string[] {
  const shown = lines.slice(0, count).map((line) => (line.length > 400 ? `${line.slice(0, 397)}...` : line));
  const rest = lines.length - count;
  return rest > 0 ? [...shown, `... and ${rest} more; \`specflo contract check\` lists them all.`] : shown;
}
