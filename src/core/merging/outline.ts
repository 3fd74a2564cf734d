import { posix } from "node:path";
import type { Document, Entry } from "../documents/document.ts";
import { parseDocument } from "../documents/parse.ts";
import { sectionKey } from "../documents/sections.ts";
import { conflictMarkerError, normalizeKey } from "../documents/yaml-read.ts";
import { ARTIFACT_NAMES, parseArtifact } from "../projects/artifacts.ts";
import { areaPrefix } from "../specs/area-name.ts";
import { hasMarkers, linesOf } from "./conflicts.ts";
import type { Role } from "./layout.ts";

/** Whole lines, under the name of what they are: a field, a YAML key, a heading or prose. */
export type Part = readonly [name: string, text: string];

/** The front matter, an entry, or a heading with its prose. A file is a list of them, which keeps every byte. */
export interface Block {
  /** The same in every version of the file. */
  readonly key: string;
  readonly parts: readonly Part[];
  /** The blank lines after it, or null if it ended the file. */
  readonly gap: string | null;
  /** For an entry, its ID as it is written. */
  readonly label?: string;
  /** Its offsets may be those of another version. */
  readonly entry?: Entry;
}

export type Outline = readonly Block[];

export const [SETTINGS, HEADING, PROSE] = ["#settings", "#heading", "#prose"];
/** The parts of a contract: the key that cites requirements, and all else. */
export const [COVERS, LITERAL] = ["covers_reqs", "#literal"];
/** Stands for an entry's own ID in its heading, so that a new number is no change of its text. */
const OWN_ID = "\0";

/** Entries by their text. Most are the same in every version of a file, and are taken apart once. */
export type KnownEntries = Map<string, Block>;

export function outlineOf(role: Role, text: string, path: string, known?: KnownEntries): Outline {
  if (role === "config") {
    if (hasMarkers(text)) throw conflictMarkerError(path, linesOf(text).findIndex(hasMarkers) + 1);
    return [{ key: SETTINGS, parts: settingParts(text), gap: "" }];
  }
  if (role === "contract") return contractBlocks(text);
  const document = documentOf(role, text, path);
  const blocks: Block[] = [];
  const add = (key: string, start: number, end: number, entry?: Entry): void => {
    const whole = text.slice(start, end);
    const same = entry && end < text.length ? known?.get(whole) : undefined;
    if (same) return void blocks.push({ key, parts: same.parts, gap: same.gap, entry: same.entry, label: same.label });
    const filled = whole.trimEnd().length;
    const length = filled === 0 ? 0 : whole.indexOf("\n", filled) + 1 || whole.length;
    const gap = end === text.length && length === whole.length ? null : whole.slice(length);
    const parts = entry ? entryParts(text, entry, start + length) : [[PROSE, whole.slice(0, length)] as const];
    const block = { key, parts, gap, entry, label: entry && text.slice(entry.idSpan.start, entry.idSpan.end) };
    blocks.push(block);
    if (entry && end < text.length) known?.set(whole, block);
  };

  const heads = [...document.entries, ...document.sections].sort((a, b) => a.start - b.start);
  let covered = 0;
  const outer = heads.filter((head) => {
    const isInner = head.start < covered;
    if ("id" in head) covered = head.end;
    return !isInner;
  });
  blocks.push({ key: SETTINGS, parts: settingParts(text.slice(0, document.bodyStart)), gap: "" });
  add("#start", document.bodyStart, outer[0]?.start ?? text.length);
  const unique = counter();
  for (const [index, head] of outer.entries()) {
    const end = outer[index + 1]?.start ?? text.length;
    if ("id" in head) add(unique(head.id), head.start, end, head);
    else add(unique(head.level === 1 ? "#title" : `#${head.level} ${sectionKey(head.title)}`), head.start, end);
  }
  return blocks;
}

export function documentOf(role: Role, text: string, path: string): Document {
  const artifact = ARTIFACT_NAMES.find((name) => name === role);
  if (artifact) return parseArtifact(artifact, text, path, true);
  const area = role === "living" ? areaPrefix(posix.basename(path, ".md")) : null;
  return parseDocument(text, path, { isEntry: (prefix) => prefix === area, allowDuplicates: true });
}

export function blockText({ parts, label }: Block): string {
  let whole = "";
  for (const part of parts) whole += part[0] === HEADING ? part[1].replaceAll(OWN_ID, label ?? "") : part[1];
  return whole;
}

export function outlineText(outline: Outline): string {
  const gap = (block: Block, index: number): string =>
    block.gap ?? (index === outline.length - 1 || blockText(block) === "" ? "" : "\n");
  return outline.map((block, index) => blockText(block) + gap(block, index)).join("");
}

/** A block's parts, with those of one name (such as its notes) put together. */
export function partsByName(block: Block | undefined): Map<string, string> {
  const parts = new Map<string, string>();
  for (const [name, text] of block?.parts ?? []) parts.set(name, (parts.get(name) ?? "") + text);
  return parts;
}

/** A part that changes takes the place of the first of its name. */
export function mapParts(block: Block, change: (name: string, text: string) => string): Block {
  let { parts } = block;
  for (const [name, text] of partsByName(block)) {
    const changed = name === LITERAL ? text : change(name, text);
    if (changed === text) continue;
    const first = parts.findIndex(([other]) => other === name);
    parts = parts.flatMap((part, at): Part[] => (at === first ? [[name, changed]] : part[0] === name ? [] : [part]));
  }
  return { ...block, parts };
}

export const blocksByKey = (outline: Outline | undefined): Map<string, Block> =>
  new Map(outline?.map((block) => [block.key, block]));

function entryParts(text: string, entry: Entry, end: number): Part[] {
  const heading = text.slice(entry.start, entry.idSpan.start) + OWN_ID + text.slice(entry.idSpan.end, entry.bodyStart);
  const parts: [string, string][] = [[HEADING, heading]];
  let at = entry.bodyStart;
  const addUpTo = (next: number): void => {
    if (at === next) return;
    const [between, last] = [text.slice(at, next), parts.at(-1)];
    if (between.trim() !== "") parts.push([PROSE, between]);
    else if (last) last[1] += between;
  };
  for (const field of entry.fields) {
    addUpTo(field.start);
    parts.push([field.key, text.slice(field.start, field.end)]);
    at = field.end;
  }
  addUpTo(end);
  return parts;
}

const SETTING = /^(?:#[ \t]*(?=[a-z_]+: ))?["']?([\w-]+)["']?[ \t]*:(?:\s|$)/;

/** Goes by lines, since YAML that holds a key twice is just what has to be read. A commented-out key is that key. */
function settingParts(yaml: string): Part[] {
  const parts: [string, string][] = [];
  const unique = counter();
  for (const line of linesOf(yaml)) {
    const [key, last] = [SETTING.exec(line)?.[1], parts.at(-1)];
    if (key) parts.push([normalizeKey(key), line]);
    else if (last && /^(?:\s|- )/.test(line)) last[1] += line;
    else parts.push([unique(`#${line.trim()}`), line]);
  }
  return parts;
}

/** Each setting whose key was set before it too. */
export function repeatedSettings(yaml: string): Part[] {
  const seen = new Set<string>();
  return settingParts(yaml).filter(([key, text]) => !text.startsWith("#") && seen.size === seen.add(key).size);
}

/** The key's value is a list in brackets or the items below it, and conflict markers may stand among them. */
function contractBlocks(yaml: string): Outline {
  const pieces = yaml.split(/^([ \t]*covers_reqs[ \t]*:.*\n(?:[^:\n]*\n)*)/m);
  return pieces.map((text, index) => ({
    key: `#${index}`,
    parts: [[index % 2 === 1 ? COVERS : LITERAL, text]],
    gap: "",
  }));
}

function counter(): (name: string) => string {
  const counts = new Map<string, number>();
  return (name) => {
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    return count === 1 ? name : `${name} ${count}`;
  };
}
