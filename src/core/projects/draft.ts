import { join } from "node:path";
import { editFrontMatter, findFrontMatter, readFrontMatter } from "../documents/front-matter.ts";
import { applySplices, type Splice } from "../documents/lines.ts";
import { unreadable } from "../errors.ts";
import type { EventBody } from "../ledger/events.ts";
import { appendEvents } from "../ledger/ledger.ts";
import { today } from "../workspace/clock.ts";
import type { Edit } from "../workspace/writer.ts";
import { type ArtifactName, artifactText } from "./artifacts.ts";
import { formatKeys, PROJECT_FILE, type ProjectKeys } from "./project.ts";
import { ProjectFiles } from "./project-files.ts";

interface SpliceOptions {
  /** Front matter to set. */
  readonly keys?: Readonly<Record<string, string>>;
  /** How many entries the splices add, to be confirmed. */
  readonly added?: number;
}

/** A project with changes that are decided but not written. Reads see the changes; `edits` hands them to the writer. */
export class ProjectDraft extends ProjectFiles {
  readonly now = new Date();
  /** Remarks for the user that do not stop the change. */
  readonly notes: string[] = [];
  /** Edits outside the project's folder that belong to the same change. */
  readonly otherEdits: Edit[] = [];
  private readonly changed = new Set<string>();
  private readonly events: EventBody[] = [];

  stage(file: string, text: string): void {
    if (text === this.text(file)) return;
    this.replaceText(file, text);
    this.changed.add(file);
  }

  hasChanged(file: string): boolean {
    return this.changed.has(file);
  }

  record(event: EventBody): void {
    this.events.push(event);
  }

  /** Returns whether it had to be created. */
  ensureArtifact(name: ArtifactName): boolean {
    if (this.text(`${name}.md`) !== null) return false;
    this.stage(`${name}.md`, artifactText(name, this.project, today(this.now)));
    return true;
  }

  /** Applies splices made against `document(name)`, and dates the artifact. */
  splice(name: ArtifactName, splices: readonly Splice[], { keys = {}, added }: SpliceOptions = {}): void {
    const { text, file, entries } = this.requireDocument(name);
    const changes = splices.filter((splice) => text.slice(splice.start, splice.end) !== splice.text);
    const head = text.slice(0, findFrontMatter(text)?.bodyStart ?? 0);
    const current = head !== "" && readFrontMatter(head, file);
    const wanted = changes.length === 0 ? keys : { ...keys, updated: today(this.now) };
    if (current && Object.entries(wanted).some(([key, value]) => current.get(key) !== value))
      changes.push({ start: 0, end: head.length, text: editFrontMatter(head, file, wanted) });
    if (changes.length > 0) this.stage(`${name}.md`, applySplices(text, changes));
    const gained = this.requireDocument(name).entries.length - entries.length;
    if (gained < 0 || gained !== (added ?? gained)) {
      throw unreadable(
        file,
        null,
        "this change would hide or expose an entry. Look for a code fence or comment that is never closed.",
      );
    }
  }

  /** Sets keys of project.md, or removes them with `undefined`. */
  setProject(keys: ProjectKeys): void {
    const text = editFrontMatter(this.text(PROJECT_FILE) ?? "", this.label(PROJECT_FILE), formatKeys(keys));
    this.stage(
      PROJECT_FILE,
      keys.phase ? text.replace(/^_\(phase: \w+\)_(?=\r?$)/m, `_(phase: ${keys.phase})_`) : text,
    );
  }

  edits(): Edit[] {
    // project.md goes last: it is what makes a folder a project and moves its phase.
    const files = [...this.changed].sort((a, b) => Number(a === PROJECT_FILE) - Number(b === PROJECT_FILE));
    return [
      ...files.map((file): Edit => ({ kind: "write", path: join(this.dir, file), text: this.text(file) ?? "" })),
      ...this.otherEdits,
      ...appendEvents(this.dir, this.events),
    ];
  }
}
