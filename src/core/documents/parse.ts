import { unreadable } from "../errors.ts";
import type { Document, Entry, Section, Span } from "./document.ts";
import { ParsedEntry } from "./entry.ts";
import { FieldTable } from "./field-table.ts";
import { bodyStartOf } from "./front-matter.ts";
import { formatId, prefixOf } from "./ids.ts";
import { InertBlocks } from "./inert-blocks.ts";
import { eolOf, lineAt, refuseBareReturns } from "./lines.ts";
import { conflictMarkerError } from "./yaml-read.ts";

export interface ParseOptions {
  /** Which upper-case prefixes make a heading an entry in this file. */
  readonly isEntry: (prefix: string) => boolean;
  /** For the commands that mend them. */
  readonly allowDuplicates?: boolean;
}

type Open<Shape> = { -readonly [Key in keyof Shape]: Shape[Key] };

/** A field's line up to its value, as it was typed. */
interface Label {
  readonly typed: string;
  readonly keyNumber: number;
}

const ENTRY_HEADING =
  /(#{2,6}[ \t\u00a0]*(\*\*|`|))(([a-z][a-z0-9-]{0,80}?)[-_\u2010-\u2015\u2212](\d{1,9}))(?:\*\*|`)?(?:[ \t\u00a0]*(--|[-:.\u2010-\u2015\u2212](?!\d))|(?=\s|$))[ \t\u00a0]*/iy;
/** The form that specflo writes. Testing for it allocates nothing, as a match with groups does. */
const USUAL_ENTRY_HEADING = /### [A-Z]+-(?:0\d|[1-9]\d{1,8}) — (?=\S)/y;
const HEADING = /(#{1,6})(?:[ \t\u00a0]+|(?<=##)(?=[a-z])|(?=\r?\n|$))/iy;
const LABEL =
  /(?:(?=\*\*)|[-*+\u2022\u2013][ \t\u00a0]*)(\*\*|__|\*|_|)([a-z][a-z _-]{0,30}?)[ \t]{0,8}(?:\1[ \t]{0,8}[:\uff1a]|[:\uff1a]\1)[ \t\u00a0]*/iy;
const CONFLICT_MARKER = /^(?:<{7}|>{7})(?: |\r?$)/m;

const [TAB, CR, SPACE, HASH, NBSP] = [9, 13, 32, 35, 160];
const [LESS, GREATER, BACKTICK, TILDE] = [60, 62, 96, 126];
const MOST_KNOWN_LABELS = 32;
const isSpace = (code: number): boolean => code === SPACE || code === TAB || code === NBSP;
const isBlank = (code: number): boolean => isSpace(code) || code === CR;

/** Reads a markdown artifact in one pass, keeping the offsets that an edit in place needs. */
export function parseDocument(text: string, file: string, options: ParseOptions): Document {
  const bodyStart = bodyStartOf(text);
  const marker = CONFLICT_MARKER.exec(text.slice(0, bodyStart));
  if (marker) throw conflictMarkerError(file, lineAt(text, marker.index));
  refuseBareReturns(text, file);

  const reader = new Reader(text, file, options);
  for (let at = bodyStart; at < text.length; ) at = reader.readLine(at);
  const { sections, entries, inert, blocks } = reader;
  const places = placesOf(text, file, entries, options.allowDuplicates ?? false);
  return { file, text, eol: eolOf(text), bodyStart, sections, entries, places, inert, unclosed: blocks.unclosed };
}

class Reader {
  readonly sections: Open<Section>[] = [];
  readonly entries: Entry[] = [];
  readonly inert: Span[] = [];
  readonly blocks: InertBlocks;
  private readonly openSections: Open<Section>[] = [];
  private readonly table: FieldTable;
  private readonly labels: Label[] = [];
  private lastLabel = 0;
  private entry: ParsedEntry | null = null;
  private fieldIndent = 0;
  /** Set by `readValue`: the end of the value, and the start of the line after it. */
  private valueEnd = 0;
  private next = 0;

  constructor(
    private readonly text: string,
    private readonly file: string,
    private readonly options: ParseOptions,
  ) {
    this.blocks = new InertBlocks(text);
    this.table = new FieldTable(text);
  }

  /** Returns the start of the next line that is still to be read. */
  readLine(start: number): number {
    const { text, entry } = this;
    const at = this.skipBlanks(start);
    const first = text.charCodeAt(at);
    if (first === 10) return at + 1;
    if (
      entry &&
      (entry.endRow === entry.firstRow || this.isFieldDepth(start, at)) &&
      this.readField(entry, start, at)
    ) {
      return this.next;
    }
    if (first === HASH && at - start < 4 && this.readHeading(start, at)) return this.next;
    const next = text.indexOf("\n", at) + 1 || text.length;
    if ((first === LESS || first === GREATER) && CONFLICT_MARKER.test(text.slice(start, next))) {
      throw conflictMarkerError(this.file, lineAt(text, start));
    }
    if (first !== LESS && first !== BACKTICK && first !== TILDE) return next;
    const end = this.blocks.endOf(at, entry !== null && entry.stored("status") === undefined);
    if (end !== null) this.inert.push({ start, end });
    return end ?? next;
  }

  private readField(entry: ParsedEntry, start: number, at: number): boolean {
    const label = this.text.charCodeAt(at) === HASH ? null : this.labelAt(at);
    if (!label) return false;
    const [depth, valueStart] = [this.depth(start, at), at + label.typed.length];
    if (entry.endRow === entry.firstRow || depth < this.fieldIndent) this.fieldIndent = depth;
    this.readValue(valueStart, depth, false);
    this.table.add(label.keyNumber, start, valueStart, this.valueEnd, this.next);
    entry.endRow++;
    return true;
  }

  /** Labels repeat all through a file, mostly in one order, so one that was seen before needs no regex. */
  private labelAt(at: number): Label | null {
    const { text, labels } = this;
    for (let step = 1; step <= labels.length; step++) {
      const index = (this.lastLabel + step) % labels.length;
      const known = labels[index];
      if (known && text.startsWith(known.typed, at) && !isSpace(text.charCodeAt(at + known.typed.length))) {
        this.lastLabel = index;
        return known;
      }
    }
    LABEL.lastIndex = at;
    const match = LABEL.exec(text);
    if (!match) return null;
    const key = (match[2] ?? "").toLowerCase().replace(/[ _-]+/g, " ");
    const label = { typed: match[0], keyNumber: this.table.keyNumber(key) };
    if (labels.length < MOST_KNOWN_LABELS) this.lastLabel = labels.push(label) - 1;
    return label;
  }

  private readHeading(start: number, at: number): boolean {
    if (this.readEntryHeading(start, at)) return true;
    HEADING.lastIndex = at;
    const level = HEADING.exec(this.text)?.[1]?.length;
    if (level === undefined) return false;
    const titleStart = HEADING.lastIndex;
    this.readValue(titleStart, Number.POSITIVE_INFINITY, false);
    // A lone `#` line inside an entry is most often a shell comment, in a value that the Python specflo stored.
    if (level === 1 && this.entry) return true;
    if (level <= 2) this.closeEntry(start);
    for (let last = this.openSections.at(-1); last && last.level >= level; last = this.openSections.at(-1)) {
      last.end = start;
      this.openSections.pop();
    }
    const title = this.text.slice(titleStart, this.valueEnd);
    const section = { title, level, start, bodyStart: this.next, end: this.text.length };
    this.sections.push(section);
    this.openSections.push(section);
    return true;
  }

  private readEntryHeading(start: number, at: number): boolean {
    const entry = this.usualEntryAt(start, at) ?? this.typedEntryAt(start, at);
    if (!entry || !this.options.isEntry(entry.prefix)) return false;
    this.closeEntry(start);
    this.readValue(entry.titleStart, 0, true);
    entry.titleEnd = this.valueEnd;
    entry.bodyStart = this.next;
    this.entry = entry;
    this.entries.push(entry);
    return true;
  }

  private usualEntryAt(start: number, at: number): ParsedEntry | null {
    USUAL_ENTRY_HEADING.lastIndex = at;
    if (!USUAL_ENTRY_HEADING.test(this.text)) return null;
    const [idStart, idEnd] = [at + "### ".length, USUAL_ENTRY_HEADING.lastIndex - " — ".length];
    const id = this.text.slice(idStart, idEnd);
    const entry = new ParsedEntry(this.table, id, prefixOf(id), start);
    entry.idStart = idStart;
    entry.idEnd = idEnd;
    entry.titleStart = USUAL_ENTRY_HEADING.lastIndex;
    return entry;
  }

  private typedEntryAt(start: number, at: number): ParsedEntry | null {
    ENTRY_HEADING.lastIndex = at;
    const match = ENTRY_HEADING.exec(this.text);
    if (!match) return null;
    const [opening = "", typedId = "", prefix] = [match[1], match[3], (match[4] ?? "").toUpperCase()];
    const levelThree = opening.startsWith("###") && !opening.startsWith("####");
    if (match[6] === undefined && !levelThree) return null;
    const entry = new ParsedEntry(this.table, formatId(prefix, Number(match[5])), prefix, start);
    entry.idStart = at + opening.length;
    entry.idEnd = entry.idStart + typedId.length;
    entry.titleStart = ENTRY_HEADING.lastIndex;
    entry.boldTitle = match[2] === "**" && !match[0].includes(`${typedId}**`);
    return entry;
  }

  /** A value runs on over the lines that are indented further than its own; a heading's, only over quoted ones. */
  private readValue(from: number, indent: number, quotedOnly: boolean): void {
    const { text } = this;
    for (let at = from; ; ) {
      const lineEnd = text.indexOf("\n", at);
      let end = lineEnd === -1 ? text.length : lineEnd;
      while (end > from && isBlank(text.charCodeAt(end - 1))) end--;
      this.valueEnd = end;
      this.next = lineEnd + 1 || text.length;
      at = this.skipBlanks(this.next);
      const first = text.charCodeAt(at);
      if (this.depth(this.next, at) <= indent || at >= text.length || first === 10) return;
      if (first !== GREATER && (quotedOnly || this.breaksValue(at))) return;
    }
  }

  /** A heading or a field that slipped a little to the right is still itself. */
  private breaksValue(at: number): boolean {
    if (this.text.startsWith("##", at)) return at - this.next < 4;
    LABEL.lastIndex = at;
    return this.isFieldDepth(this.next, at) && LABEL.test(this.text);
  }

  /** As deep as the entry's shallowest field, give or take one space. */
  private isFieldDepth(start: number, at: number): boolean {
    return this.depth(start, at) <= this.fieldIndent + 1;
  }

  private depth(start: number, at: number): number {
    let depth = 0;
    for (let index = start; index < at; index++) depth += this.text.charCodeAt(index) === TAB ? 4 : 1;
    return depth;
  }

  private skipBlanks(from: number): number {
    let at = from;
    while (isBlank(this.text.charCodeAt(at))) at++;
    return at;
  }

  private closeEntry(end: number): void {
    if (this.entry) this.entry.end = end;
    this.entry = null;
  }
}

function placesOf(
  text: string,
  file: string,
  entries: readonly Entry[],
  allowDuplicates: boolean,
): Map<string, number> {
  const places = new Map<string, number>();
  entries.forEach(({ id, start }, place) => {
    const first = places.getOrInsert(id, place);
    if (first === place || allowDuplicates) return;
    const cause = `${id} is also defined on line ${lineAt(text, entries[first]?.start ?? 0)}. After a merge, run \`specflo repair\`; otherwise renumber one.`;
    throw unreadable(file, lineAt(text, start), cause);
  });
  return places;
}
