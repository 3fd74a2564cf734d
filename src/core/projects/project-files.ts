import { join } from "node:path";
import type { Document } from "../documents/document.ts";
import { SpecfloError } from "../errors.ts";
import { listFolder, readText } from "../workspace/files.ts";
import { fromRoot, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import { type ArtifactName, parseArtifact } from "./artifacts.ts";
import { readTraced, type Traced } from "./entries.ts";
import { type Plan, readPlan } from "./plan.ts";
import { PROJECT_FILE, type Project, parseProject } from "./project.ts";
import { byIdOf } from "./supersession.ts";

// A command that runs checks reads the artifacts again under the lock, and mostly finds them as they were.
const lastParsed = new Map<ArtifactName, Document>();
const plans = new WeakMap<Document, Plan>();

/** One project's files. Each is read and parsed when first asked for, so a command pays only for what it uses. */
export class ProjectFiles {
  private readonly texts = new Map<string, string | null>();
  private readonly parsed = new Map<string, Map<string, unknown>>();
  private names: string[] | undefined;

  constructor(
    readonly workspace: Workspace,
    readonly slug: string,
    readonly dir: string = join(projectsFolder(workspace), slug),
  ) {}

  /** A file's path from the root. */
  label(file: string): string {
    return fromRoot(this.workspace, join(this.dir, file));
  }

  text(file: string): string | null {
    let text = this.texts.get(file);
    if (text === undefined) {
      text = readText(join(this.dir, file), this.label(file));
      this.texts.set(file, text);
    }
    return text;
  }

  fileNames(): string[] {
    this.names ??= listFolder(this.dir).map(({ name }) => name);
    const staged = [...this.texts].flatMap(([name, text]) => (text === null ? [] : [name]));
    return [...new Set([...this.names, ...staged])];
  }

  get project(): Project {
    return this.derived(PROJECT_FILE, "project", () => {
      const text = this.text(PROJECT_FILE);
      if (text !== null) return parseProject(text, this.label(PROJECT_FILE), this.slug);
      throw new SpecfloError(
        "not-found",
        `${this.label(PROJECT_FILE)} is missing. Pick a project from \`specflo list\`.`,
      );
    });
  }

  document(name: ArtifactName): Document | null {
    return this.derived(`${name}.md`, "document", () => {
      const text = this.text(`${name}.md`);
      if (text === null) return null;
      const [file, last] = [this.label(`${name}.md`), lastParsed.get(name)];
      const document = last?.file === file && last.text === text ? last : parseArtifact(name, text, file);
      lastParsed.set(name, document);
      return document;
    });
  }

  requireDocument(name: ArtifactName): Document {
    const document = this.document(name);
    if (!document) throw new SpecfloError("no-artifact", missingArtifact(name));
    return document;
  }

  get decisions(): readonly Traced[] {
    return this.derived("brainstorm.md", "entries", () => this.document("brainstorm")?.entries.map(readTraced) ?? []);
  }

  get requirements(): readonly Traced[] {
    return this.derived("spec.md", "entries", () => this.document("spec")?.entries.map(readTraced) ?? []);
  }

  get plan(): Plan | null {
    return this.document("plan") && this.requirePlan();
  }

  requirePlan(): Plan {
    return plans.getOrInsertComputed(this.requireDocument("plan"), readPlan);
  }

  /** Every decision, requirement and task, superseded ones included. */
  get traced(): readonly Traced[] {
    return this.decisions.concat(this.requirements, this.plan?.allTasks ?? []);
  }

  /** Finds any of `traced` by its ID, as the files stand now. */
  finder(): (id: string) => Traced | undefined {
    const decisions = this.derived("brainstorm.md", "by id", () => byIdOf(this.decisions));
    const requirements = this.derived("spec.md", "by id", () => byIdOf(this.requirements));
    const tasks = this.plan?.byId;
    return (id) => tasks?.get(id) ?? requirements.get(id) ?? decisions.get(id);
  }

  /** Computes something from one file once, until that file changes. */
  derived<Value>(file: string, name: string, compute: () => Value): Value {
    const values = this.parsed.get(file) ?? new Map<string, unknown>();
    this.parsed.set(file, values);
    if (!values.has(name)) values.set(name, compute());
    return values.get(name) as Value;
  }

  protected replaceText(file: string, text: string): void {
    this.texts.set(file, text);
    this.parsed.delete(file);
  }
}

export function missingArtifact(name: ArtifactName): string {
  return `There is no ${name}.md yet. \`specflo ${name} start\` creates it.`;
}
