import { type Document, type Entry, entryText, fieldValue, fieldValues } from "../documents/document.ts";
import { fingerprint } from "../documents/fingerprint.ts";
import { findFrontMatter } from "../documents/front-matter.ts";
import { numberOf, prefixOf } from "../documents/ids.ts";
import { lineAt } from "../documents/lines.ts";
import { parseDocument } from "../documents/parse.ts";
import { unreadable } from "../errors.ts";
import { filesOf } from "../projects/claims.ts";
import { checksOf } from "../projects/entries.ts";
import { areaPrefix } from "./area-name.ts";
import { refuseSlips } from "./slips.ts";

/** The front-matter key that holds the highest number ever given in an area. */
export const HIGHEST_KEY = "highest_id";
export const LIVING_MARK = { specflo: "living-spec" } as const;

/** What a living requirement says. A change to any of it makes a new version. */
export interface Statement {
  readonly text: string;
  readonly acceptance: string;
  readonly scenarios: readonly string[];
  readonly checks: readonly string[];
  readonly files: readonly string[];
}

/** The version and the content of the files, as they were when the checks last passed. */
export interface Proven {
  readonly date: string;
  readonly version: string;
  readonly code: string;
}

/** Its fields are decoded when asked for, since most commands look at one or two of thousands of entries. */
export class LivingRequirement implements Statement {
  readonly id: string;
  readonly text: string;

  constructor(
    readonly area: string,
    readonly entry: Entry,
  ) {
    this.id = entry.id;
    this.text = entry.title;
  }

  get acceptance(): string {
    return fieldValue(this.entry, "acceptance") ?? "";
  }

  get scenarios(): string[] {
    return fieldValues(this.entry, "scenario");
  }

  get checks(): readonly string[] {
    return checksOf(this.entry);
  }

  get files(): string[] {
    return filesOf(this);
  }

  /** `<archive folder>/<requirement>` for each project that shaped it, oldest first. */
  get from(): string[] {
    return fieldValues(this.entry, "from");
  }

  get decisions(): string[] {
    return fieldValues(this.entry, "decision");
  }

  get proven(): Proven | null {
    const stored = this.entry.stored("proven")?.toLowerCase() ?? "";
    const [, date, version = "", code = ""] = /^(\S+)\s+text:\s*(\w+)\s+code:\s*(\w+)/.exec(stored) ?? [];
    return date === undefined ? null : { date, version, code };
  }

  /** The `Status` of one that stays only to keep its ID taken. */
  get removed(): string | null {
    const status = fieldValue(this.entry, "status");
    return status !== null && /^\W*removed/i.test(status) ? status : null;
  }
}

export interface Area {
  readonly name: string;
  readonly prefix: string;
  readonly document: Document;
  readonly highest: number;
  /** Removed ones too. */
  readonly requirements: readonly LivingRequirement[];
}

const MARK_LINE = /^\s*specflo\s*:\s*["']?living.spec/im;
const HIGHEST_LINE = /^\s*highest.id\s*:\s*["']?(\d{1,9})/im;
const FOREIGN_ID = /^([a-z][a-z0-9-]*-\d+)\s/i;

function frontMatterOf(text: string): string {
  const span = findFrontMatter(text);
  return span ? text.slice(span.start, span.end) : "";
}

/** Damaged front matter must not make the file seem someone else's, or its checks would silently stop running. */
export function isLivingSpec(text: string): boolean {
  const isDamaged = findFrontMatter(text) === null && /^\s*(?:---|<{7})/.test(text);
  return MARK_LINE.test(isDamaged ? text.slice(0, 1000) : frontMatterOf(text));
}

export function parseArea(text: string, file: string, name: string, allowDuplicates = false): Area {
  const prefix = areaPrefix(name);
  const document = parseDocument(text, file, { isEntry: (candidate) => candidate === prefix, allowDuplicates });
  refuseStrays(document);
  if (!allowDuplicates) refuseSlips(document);
  let highest = Number(HIGHEST_LINE.exec(frontMatterOf(text))?.[1] ?? 0);
  for (const { id } of document.entries) highest = Math.max(highest, numberOf(id));
  const requirements = document.entries.map((entry) => new LivingRequirement(name, entry));
  return { name, prefix, document, highest, requirements };
}

/** In a file that was renamed, every requirement would otherwise read as prose and its checks would stop running. */
function refuseStrays({ file, text, sections }: Document): void {
  for (const { title, level, start, bodyStart } of sections) {
    const id = level === 3 ? FOREIGN_ID.exec(title)?.[1] : undefined;
    if (id === undefined || !/^\W*(?:acceptance|check)\W*:/i.test(text.slice(bodyStart, bodyStart + 40))) continue;
    const home = `${prefixOf(id).toLowerCase()}.md`;
    throw unreadable(
      file,
      lineAt(text, start),
      `${id} belongs in ${home}. Move it there, or give it an ID of this area.`,
    );
  }
}

const OWN_KEYS = ["acceptance", "scenario", "check", "files", "from", "decision", "imported", "proven", "status"];

/** What people have written in an entry beside its fields. */
export function proseIn(document: Document, entry: Entry): string {
  return entryText(document, entry, OWN_KEYS, entry.bodyStart).trim();
}

/** Spacing outside a check is not part of a version, and neither is the ID. */
export function versionOf({ text, acceptance, scenarios, checks, files }: Statement): string {
  const prose = `${text}\0${acceptance}\0${scenarios.join("\0")}`.replace(/\s{2,}|[^\S ]/g, " ");
  return fingerprint(`${prose}\x01${checks.join("\0")}\x01${files.join("\0")}`);
}
