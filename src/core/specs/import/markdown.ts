import type { Section } from "../../documents/document.ts";
import { findFrontMatter } from "../../documents/front-matter.ts";
import { isOver, MAX_BATCH_BYTES } from "../../documents/limits.ts";
import { applySplices, lineAt } from "../../documents/lines.ts";
import { parseDocument } from "../../documents/parse.ts";
import { tooLarge } from "../../workspace/files.ts";

export interface Line {
  readonly text: string;
  readonly start: number;
  /** Inside a code fence, where nothing is structure. */
  readonly fenced: boolean;
}

/** Another tool's markdown, with LF endings and its block comments blanked. */
export class Markdown {
  readonly text: string;
  readonly sections: readonly Section[];
  readonly lines: readonly Line[];
  private readonly indexAt = new Map<number, number>();

  constructor(
    saved: string,
    readonly file: string,
  ) {
    if (isOver(saved, MAX_BATCH_BYTES)) throw tooLarge(file, MAX_BATCH_BYTES);
    const clean = saved
      .replace(/^\uFEFF/, "")
      .replace(/\r\n?/g, "\n")
      .replaceAll("\u00a0", " ");
    const { sections, inert, bodyStart } = parseDocument(clean, file, { isEntry: () => false });
    const comments = inert.filter(({ start, end }) => clean.slice(start, end).trimStart().startsWith("<!--"));
    const blanks = comments.map((span) => ({
      ...span,
      text: clean.slice(span.start, span.end).replace(/[^\n]/g, " "),
    }));
    this.text = applySplices(clean, blanks);
    this.sections = sections.map((section) => ({ ...section, title: plain(section.title.replace(/ #+$/, "")) }));
    let [start, block] = [bodyStart, 0];
    this.lines = this.text
      .slice(bodyStart)
      .split("\n")
      .map((text, index) => {
        while ((inert[block]?.end ?? Number.POSITIVE_INFINITY) <= start) block++;
        const fenced = (inert[block]?.start ?? Number.POSITIVE_INFINITY) <= start && text.trim() !== "";
        const line = { text: text.trimEnd(), start, fenced };
        this.indexAt.set(start, index);
        start += text.length + 1;
        return line;
      });
  }

  /** Between two offsets, each at the start of a line or the end of the text. */
  between(start: number, end: number): Line[] {
    return this.lines.slice(this.indexAt.get(start) ?? this.lines.length, this.indexAt.get(end));
  }

  under({ bodyStart, end }: Section): Line[] {
    return this.between(bodyStart, end);
  }

  body(section: Section): string {
    return joinLines(this.under(section));
  }

  section(title: RegExp): Section | undefined {
    return this.sections.find((section) => section.level > 1 && title.test(section.title));
  }

  prose(title: RegExp): string {
    const section = this.section(title);
    return section ? this.body(section) : "";
  }

  get title(): string {
    return this.sections.find(({ level }) => level === 1)?.title ?? "";
  }

  place(offset: number): string {
    return `${this.file}:${lineAt(this.text, offset)}`;
  }

  /** Split at each line's first colon, so that it need not be valid YAML. A list's items are joined with commas. */
  frontMatter(): Map<string, string> {
    const span = findFrontMatter(this.text);
    return looseKeys(span ? this.text.slice(span.start, span.end) : "");
  }
}

export function looseKeys(text: string): Map<string, string> {
  const pairs = text.matchAll(/^[ \t]*(\w[\w-]*)[ \t]*:(.*(?:\r?\n[ \t]*- .*)*)/gm);
  const unquoted = (item: string): string =>
    item
      .replace(/\s#.*/, "")
      .trim()
      .replace(/^["']|["']$/g, "");
  return new Map(
    Array.from(pairs, ([, key = "", value = ""]) => {
      const items = value.trim().startsWith("[") ? value.trim().slice(1, -1).split(",") : value.split(/\n[ \t]*- /);
      return [key.toLowerCase().replaceAll("_", "-"), items.map(unquoted).filter(Boolean).join(", ")];
    }),
  );
}

export function joinLines(lines: readonly Line[]): string {
  const joined = lines.map(({ text }) => text).join("\n");
  return joined
    .replace(/\n{3,}/g, "\n\n")
    .trim()
    .replace(/\n+-{3,}$/, "");
}

/** Without bold marks, which mean nothing in a title or a scenario. Those in code spans stay. */
export function plain(text: string): string {
  return text.replace(/(`[^`\n]*`)|(?<![\w/*])\*\*(?=\S)([^*\n]{1,400})\*\*/g, "$1$2").trim();
}

export interface Item {
  readonly match: RegExpExecArray;
  readonly start: number;
  /** The lines after its own that belong to it. */
  readonly rest: readonly Line[];
}

/** Each line that `opening` matches, with what follows up to the next such line or one that is not indented under it. */
export function itemsOf(lines: readonly Line[], opening: RegExp): Item[] {
  const items: (Item & { rest: Line[] })[] = [];
  let open: (typeof items)[number] | null = null;
  let [indent, afterBlank] = [0, false];
  for (const line of lines) {
    const match = line.fenced ? null : opening.exec(line.text);
    const own = line.text.search(/\S/);
    if (match) {
      open = { match, start: line.start, rest: [] };
      items.push(open);
      indent = own;
    } else if (
      own !== -1 &&
      own <= indent &&
      (afterBlank || (!line.fenced && /^\s*(?:[-*+#>|]|\d+[.)]\s)/.test(line.text)))
    ) {
      open = null;
    } else open?.rest.push(line);
    afterBlank = own === -1;
  }
  return items;
}

/** The last group of its opening line, and the rest of it. */
export function itemText({ match, rest }: Item): string {
  const indent = rest.find(({ text }) => text !== "")?.text.search(/\S/) ?? 0;
  const later = rest.map(({ text }) => text.slice(Math.min(indent, Math.max(0, text.search(/\S/)))));
  return [match.at(-1) ?? "", ...later].join("\n").trim();
}

/** The value of each `**Label**:` or `**Label:**`, bulleted or not, to the next such label that is no deeper. */
export function labelled(lines: readonly Line[], label: RegExp): string[] {
  const any = /^(\s*)(?:[-*+]\s+)?\*\*([^*]{1,60}?)(?:\*\*\s*[:：]|[:：]\s*\*\*)\s*(.*)$/;
  const values: Line[][] = [];
  let depth = -1;
  for (const line of lines) {
    const [, indent = "", name, first = ""] = (line.fenced ? null : any.exec(line.text)) ?? [];
    if (name !== undefined && (depth === -1 || indent.length <= depth)) {
      depth = label.test(name.trim()) ? indent.length : -1;
      if (depth !== -1) values.push([{ ...line, text: first }]);
    } else if (!line.fenced && /^(?:#|---$)/.test(line.text)) depth = -1;
    else if (depth !== -1) values.at(-1)?.push(line);
  }
  return values.map(joinLines);
}

/** A title for something that has only a body: its first sentence, cut at a word if that is long. */
export function headline(text: string, most = 120): string {
  const [sentence = ""] = plain(text.slice(0, 4 * most))
    .replace(/^[-*+]\s+/, "")
    .split(/(?<=[a-z)`]{2}[.!?])\s+(?=[A-Z])|(?<=。)|\n/, 1);
  return sentence.length <= most
    ? sentence
    : `${sentence
        .slice(0, most)
        .replace(/\s+\S{0,30}$/, "")
        .toWellFormed()} ...`;
}
