import type { Document, Section } from "./document.ts";
import { type Splice, withEol } from "./lines.ts";
import { decodeValue, encodeValue } from "./values.ts";

/** Headings match whatever their case, spacing or punctuation. */
export function sectionKey(title: string): string {
  return title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
}

export function findSection({ sections }: Document, title: string): Section | undefined {
  const key = sectionKey(title);
  return sections.find((section) => section.level > 1 && sectionKey(section.title) === key);
}

/** Stands before prose that is kept as a quotation, because as markdown it would add entries or sections. */
const QUOTED_MARK = "<!-- quoted -->\n> ";
const LEADING_COMMENTS = /^(?:[ \t]*<!--(?! quoted -->)(?:(?!-->)[\s\S])*-->[ \t]*(?:\r?\n|$))*/;

/** A section's prose with LF endings. Comments are not content. */
export function sectionText(document: Document, section: Section): string {
  const body = document.text.slice(section.bodyStart, section.end).replaceAll("\r\n", "\n");
  const prose = body
    .replace(LEADING_COMMENTS, "")
    .replace(/^\s*\n/, "")
    .trimEnd();
  if (prose.startsWith(QUOTED_MARK)) return decodeValue(prose.slice(QUOTED_MARK.length));
  return withoutComments(prose).trimEnd();
}

/** Comments that start a line. One inside a line or a fence may be an example, and stays. */
function withoutComments(prose: string): string {
  if (!prose.includes("-->")) return prose;
  return prose.replace(/^(```[\s\S]*?^```)|^[ \t]*<!--[\s\S]*?-->[ \t]*\n?/gm, "$1").replace(/^\s*\n/, "");
}

/** Replaces a section's prose, keeping the comment under its heading. */
export function setSection(document: Document, section: Section, prose: string, quoted: boolean): Splice {
  const { text, eol } = document;
  const hint = LEADING_COMMENTS.exec(text.slice(section.bodyStart, section.end))?.[0] ?? "";
  const start = section.bodyStart + hint.length;
  const body = prose === "" ? "" : `${quoted ? QUOTED_MARK + encodeValue(prose, "") : prose}\n`;
  const lead = text[start - 1] === "\n" ? "" : "\n";
  return { start, end: section.end, text: withEol(lead + body + (section.end < text.length ? "\n" : ""), eol) };
}
