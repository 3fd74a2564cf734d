import { join } from "node:path";
import { type Document, fieldValues } from "../documents/document.ts";
import {
  addField,
  type FieldLine,
  insertBlocks,
  renderEntry,
  setField,
  setFields,
  setTitle,
  textField,
} from "../documents/entry-edits.ts";
import { editFrontMatter, frontMatterText } from "../documents/front-matter.ts";
import { formatId } from "../documents/ids.ts";
import { applySplices, type Splice } from "../documents/lines.ts";
import { findSection } from "../documents/sections.ts";
import { SpecfloError, unreadable } from "../errors.ts";
import { listFolder } from "../workspace/files.ts";
import { fromRoot, type Workspace } from "../workspace/workspace.ts";
import type { Edit } from "../workspace/writer.ts";
import {
  type Area,
  HIGHEST_KEY,
  LIVING_MARK,
  type LivingRequirement,
  parseArea,
  type Statement,
  versionOf,
} from "./area.ts";
import { areaOfId } from "./area-name.ts";
import { pastHighest } from "./past-ids.ts";
import { specsFolder } from "./presence.ts";
import { labelledValues } from "./statement-text.ts";
import { type AreaFile, areaFiles, findInArea, readAreaFile } from "./store.ts";

function statementFields(statement: Statement): FieldLine[] {
  return labelledValues(statement).map(([label, value]) => textField(label, value));
}

export function provenField(date: string, statement: Statement, code: string): FieldLine {
  return ["Proven", `${date} text:${versionOf(statement)} code:${code}`];
}

const STATEMENT_LABELS = ["Acceptance", "Scenario", "Check", "Files"];

interface Pending {
  readonly path: string;
  readonly area: Area;
  readonly splices: Splice[];
  readonly blocks: string[];
  highest: number;
}

/** Changes to living specs that are decided but not written. Reads see the files as they were. */
export class LivingDraft {
  private readonly files: ReadonlyMap<string, AreaFile>;
  private readonly read = new Map<string, Area | null>();
  private readonly pending = new Map<string, Pending>();
  private past: ReadonlyMap<string, number> | undefined;

  constructor(private readonly workspace: Workspace) {
    this.files = new Map(areaFiles(workspace).map((file) => [file.name, file]));
  }

  area(name: string): Area | null {
    const file = this.files.get(name);
    return this.read.getOrInsertComputed(name, () => (file ? readAreaFile(file) : null));
  }

  find(id: string): LivingRequirement {
    return findInArea(this.area(areaOfId(id) ?? ""), id);
  }

  /** Whether its file exists or is about to. */
  has(name: string): boolean {
    return this.pending.has(name) || this.area(name) !== null;
  }

  /** Returns the file's label. `prose` goes under the title of a new file. */
  open(name: string, prose = ""): string {
    return this.changes(name, prose).area.document.file;
  }

  add(name: string, statement: Statement, more: readonly FieldLine[] = []): string {
    const pending = this.changes(name);
    const { area, blocks } = pending;
    if (pending.highest === 0) {
      this.past ??= pastHighest(this.workspace);
      pending.highest = this.past.get(name) ?? 0;
    }
    const id = formatId(area.prefix, ++pending.highest);
    blocks.push(renderEntry(id, statement.text, [...statementFields(statement), ...more]));
    return id;
  }

  /** Replaces what it says and its proof, and adds `more`. Prose and other fields stay. */
  modify({ area, entry }: LivingRequirement, statement: Statement, more: readonly FieldLine[]): void {
    const { area: parsed, splices } = this.changes(area);
    const { document } = parsed;
    const lines = [...statementFields(statement), ...more];
    const valuesOf = (label: string): string[] => lines.flatMap(([name, stored]) => (name === label ? stored : []));
    const isNew = ([label, stored]: FieldLine): boolean =>
      (label === "From" || label === "Decision") && !fieldValues(entry, label.toLowerCase()).includes(stored);
    splices.push(
      setTitle(document, entry, statement.text),
      ...STATEMENT_LABELS.flatMap((label) => setFields(document, entry, label, valuesOf(label))),
      ...lines.filter(isNew).map((line) => addField(document, entry, line)),
      ...setFields(document, entry, "Proven", valuesOf("Proven")),
    );
  }

  /** Its heading stays, so that its ID is never given again. */
  remove({ area, entry }: LivingRequirement, by: string): void {
    const { area: parsed, splices } = this.changes(area);
    const gone = [...STATEMENT_LABELS, "Proven"].flatMap((label) => setFields(parsed.document, entry, label, []));
    splices.push(...gone, ...setField(parsed.document, entry, "Status", `removed by ${by}`));
  }

  set({ area, entry }: LivingRequirement, [label, stored]: FieldLine): void {
    const { area: parsed, splices } = this.changes(area);
    splices.push(...setField(parsed.document, entry, label, stored));
  }

  /** An area as it will be written. */
  staged(name: string): Area | null {
    const pending = this.pending.get(name);
    return pending ? parseArea(editedText(pending), pending.area.document.file, name) : this.area(name);
  }

  edits(): Edit[] {
    return [...this.pending.values()].flatMap((pending): Edit[] => {
      const text = editedText(pending);
      return text === this.area(pending.area.name)?.document.text ? [] : [{ kind: "write", path: pending.path, text }];
    });
  }

  private changes(name: string, prose = ""): Pending {
    return this.pending.getOrInsertComputed(name, () => {
      const folder = specsFolder(this.workspace);
      const path = this.files.get(name)?.path ?? join(folder, `${name}.md`);
      const label = fromRoot(this.workspace, path);
      const existing = this.area(name);
      if (!existing && listFolder(folder).some((item) => item.name.toLowerCase() === `${name}.md`)) {
        const way = "Choose another --area, move the file, or run `specflo config set specs_dir FOLDER`.";
        throw new SpecfloError("not-ours", `${label} is not a living spec, and specflo will not overwrite it. ${way}`);
      }
      const fresh = `${frontMatterText({ ...LIVING_MARK, [HIGHEST_KEY]: "0" })}\n# ${name}\n\n${prose}## Requirements\n`;
      const area = existing ?? parseArea(fresh, label, name);
      return { path, area, splices: [], blocks: [], highest: area.highest };
    });
  }
}

/** A stored value may hold the marks that close a comment or a fence which someone left open. */
function editedText(pending: Pending): string {
  const { document, name } = pending.area;
  const text = withChanges(pending);
  if (!document.unclosed || parseArea(text, document.file, name).document.inert.length === document.inert.length)
    return text;
  const cause = "this change would hide part of it. Look for a code fence or comment that is never closed.";
  throw unreadable(document.file, null, cause);
}

function withChanges({ area: { document, name }, splices, blocks, highest }: Pending): string {
  const edited = applySplices(document.text, splices);
  if (blocks.length === 0) return edited;
  const current = splices.length === 0 ? document : parseArea(edited, document.file, name).document;
  const added = applySplices(edited, [insertBlocks(current, endOfEntries(current), blocks)]);
  return editFrontMatter(added, document.file, { [HIGHEST_KEY]: String(highest) });
}

function endOfEntries(document: Document): number {
  return document.entries.at(-1)?.end ?? findSection(document, "Requirements")?.end ?? document.text.length;
}
