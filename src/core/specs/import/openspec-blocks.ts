import type { Section } from "../../documents/document.ts";
import { joinLines, type Line, type Markdown, plain } from "./markdown.ts";

const REQUIREMENT = /^requirement\s*[:：]\s*(.*)$/i;

/** A `### Requirement:` with all that belongs to it. */
export interface Block {
  readonly name: string;
  readonly text: string;
  readonly scenarios: readonly string[];
  /** The second-level heading above it. */
  readonly under: Section | null;
  readonly start: number;
  readonly end: number;
}

/** A block ends at the next requirement or second-level heading. Each fourth-level heading in it is a scenario. */
export function requirementBlocks(markdown: Markdown): Block[] {
  const found: { heading: Section; under: Section | null; inner: Section[]; end: number }[] = [];
  let under: Section | null = null;
  let open: (typeof found)[number] | null = null;
  for (const section of markdown.sections) {
    const opens = section.level === 3 && REQUIREMENT.test(section.title);
    if (!opens && section.level > 2) {
      if (section.level === 4) open?.inner.push(section);
      continue;
    }
    if (open) open.end = section.start;
    if (!opens) under = section;
    open = opens ? { heading: section, under, inner: [], end: markdown.text.length } : null;
    if (open) found.push(open);
  }
  return found.map(({ heading, under, inner, end }) => {
    const gaps = [heading.bodyStart, ...inner.map((scenario) => scenario.end)];
    const outside = gaps.flatMap((from, index) => markdown.between(from, inner[index]?.start ?? end));
    return {
      name: REQUIREMENT.exec(heading.title)?.[1] ?? "",
      text: joinLines(outside),
      scenarios: inner.map((scenario) => scenarioText(scenario, markdown.under(scenario))),
      under,
      start: heading.start,
      end,
    };
  });
}

function scenarioText({ title }: Section, lines: readonly Line[]): string {
  const steps = lines.map((line) =>
    line.fenced ? line : { ...line, text: line.text.replace(/^[-*+]\s+(\*\*.*)/, (_, step) => plain(step)) },
  );
  return `${title.replace(/^scenario\s*[:：]\s*/i, "")}\n${joinLines(steps)}`.trim();
}

/** The names in lines such as ``- FROM: `### Requirement: Old` ``, each with its label, if it has one. */
export function namedInBullets(lines: readonly Line[]): { label: string; name: string; start: number }[] {
  return lines.flatMap(({ text, fenced, start }) => {
    const [, label = "", quote, name] =
      /^\s*(?:[-*+]\s*|(?=from|to))(?:(from|to)\s*:\s*)?(`?)###\s*requirement\s*:\s*(.+)$/i.exec(
        fenced ? "" : plain(text),
      ) ?? [];
    return name === undefined
      ? []
      : { label: label.toLowerCase(), name: (quote ? name.replace(/`$/, "") : name).trim(), start };
  });
}
