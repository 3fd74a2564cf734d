import { existsSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { summarizeIds } from "../documents/ids.ts";
import { scalarText } from "../documents/yaml-read.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { archiveFolder, listArchived, listProjects } from "../projects/catalog.ts";
import { ProjectDraft } from "../projects/draft.ts";
import { freeName } from "../projects/free-name.ts";
import { IMPORTED_KEY } from "../projects/living-links.ts";
import type { Project } from "../projects/project.ts";
import { refreshIndex } from "../projects/project-index.ts";
import { slugify } from "../projects/slug.ts";
import { LivingDraft } from "../specs/area-edits.ts";
import type { Detected, Format } from "../specs/import/detect.ts";
import type { SourceRequirement } from "../specs/import/model.ts";
import { type LivingLookup, projectEntries } from "../specs/import/project-entries.ts";
import { stageArea } from "../specs/import/standing-specs.ts";
import { specsFolder } from "../specs/presence.ts";
import { activeIn } from "../specs/store.ts";
import { today } from "../workspace/clock.ts";
import { updateConfig } from "../workspace/config-edit.ts";
import { fromRoot, loadWorkspace, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import { type Decision, type Edit, transact } from "../workspace/writer.ts";
import { checkpointEdits } from "./checkpoint.ts";
import { copiesOf, stageProject } from "./import-project.ts";

interface Counts {
  readonly requirements: number;
  readonly scenarios: number;
}

export interface ImportedProject extends Counts {
  readonly slug: string;
  readonly source: string;
  readonly phase: string;
  readonly archived: boolean;
  readonly decisions: number;
  readonly tasks: number;
  readonly done: number;
  readonly prose_files: number;
  readonly missing: readonly string[];
}

export interface ImportReport {
  readonly formats: readonly Format[];
  readonly areas: (Counts & { readonly area: string; readonly file: string })[];
  readonly projects: ImportedProject[];
  /** Copies of what belongs to no project. */
  readonly context: string[];
  readonly already_imported: string[];
  /** Why a spec or a change was left out whole. */
  readonly failed: string[];
  readonly notes: string[];
}

/** Reads the source, runs nothing, and writes all that it can take in one change. */
export function importAll(root: string, detected: readonly Detected[], dryRun: boolean): ImportReport {
  const decide = (): Decision<ImportReport> => new ImportRun(loadWorkspace(root), detected).decide();
  return dryRun ? decide().result : transact(root, decide);
}

function countsOf(requirements: readonly SourceRequirement[]): Counts {
  return {
    requirements: requirements.length,
    scenarios: requirements.reduce((sum, item) => sum + item.scenarios.length, 0),
  };
}

class ImportRun {
  private readonly report: ImportReport;
  private readonly living: LivingDraft;
  private readonly edits: Edit[] = [];
  private readonly opened: Project[] = [];
  private readonly taken = new Set<string>();
  private readonly origins: ReadonlySet<string | null>;

  constructor(
    private readonly workspace: Workspace,
    private readonly detected: readonly Detected[],
  ) {
    const formats = detected.map(({ format }) => format);
    this.report = { formats, areas: [], projects: [], context: [], already_imported: [], failed: [], notes: [] };
    this.living = new LivingDraft(workspace);
    const [open, archived] = [listProjects(workspace), listArchived(workspace)];
    // One that cannot be read may be an earlier import, which would then come in twice.
    for (const { error } of [...open.broken, ...archived.broken]) throw error;
    this.origins = new Set(
      [...open.projects, ...archived.projects].map(({ keys }) => scalarText(keys.get(IMPORTED_KEY))),
    );
  }

  decide(): Decision<ImportReport> {
    const { workspace, report, detected } = this;
    for (const found of detected) for (const file of found.areas) this.guarded(file, () => this.addArea(found, file));
    const { edits: specs, lookup } = this.stagedSpecs();
    for (const found of detected) {
      for (const folder of found.projects) this.guarded(folder, () => this.addProject(found, folder, lookup));
      this.addContext(found);
    }
    const [first] = this.opened;
    const activate = first && workspace.config.active_project === null;
    const config = activate ? updateConfig(workspace, { active_project: first.slug }).edits : [];
    const index = first ? refreshIndex(workspace, (projects) => [...projects, ...this.opened]) : [];
    // Each new ledger asks for the same line in .gitattributes.
    const edits = new Map([...specs, ...this.edits, ...config, ...index].map((edit) => [edit.path, edit]));
    return { edits: [...edits.values()], result: report };
  }

  private guarded(path: string, action: () => void): void {
    const error = attempt(action);
    if (!(error instanceof SpecfloError)) return;
    this.report.failed.push(error.message.startsWith(path) ? error.message : `${path}: ${error.message}`);
  }

  /** From the root if the source is in the repo. No path of this machine goes into a file. */
  private originOf({ source }: Detected, path: string): string {
    const top = fromRoot({ root: realpathSync(this.workspace.root) }, source.top);
    return /^\.\.(?:\/|$)|^\w:/.test(top) ? path : posix.join(top, path);
  }

  private addArea(found: Detected, file: string): void {
    const area = found.importer.readArea?.(found.source, file);
    if (!area) return;
    const origin = this.originOf(found, posix.dirname(file));
    const isNew = !this.living.has(area.name);
    const { added, clashes } = stageArea(this.living, area, origin);
    if (clashes.length > 0) {
      const ids = summarizeIds(clashes);
      this.report.notes.push(`${file} has other words under the title of ${ids}. Ours stay, and it is kept as prose.`);
    }
    // Only a new file takes the source's prose as its introduction.
    if (clashes.length > 0 || (!isNew && added.length > 0 && area.prose !== ""))
      this.addContext({ ...found, context: [file] });
    if (added.length === 0 && !isNew) this.report.already_imported.push(origin);
    else this.report.areas.push({ area: area.name, file: this.living.open(area.name), ...countsOf(added) });
  }

  /** Deltas refer to the living specs as this import leaves them. */
  private stagedSpecs(): { edits: Edit[]; lookup: LivingLookup } {
    const byTitle = (name: string) => {
      const area = this.living.staged(name);
      return new Map(
        area
          ? activeIn(area)
              .map((item) => [item.text, item] as const)
              .reverse()
          : [],
      );
    };
    const areas = new Map<string, ReturnType<typeof byTitle>>();
    return { edits: this.living.edits(), lookup: (name, title) => areas.getOrInsertComputed(name, byTitle).get(title) };
  }

  private addProject(found: Detected, folder: string, lookup: LivingLookup): void {
    const { workspace, report } = this;
    const origin = this.originOf(found, folder);
    // A change that came in while open, and that its tool has archived since, is the same change.
    if (this.origins.has(origin) || this.origins.has(origin.replace(/\/archive\/\d{4}-\d\d-\d\d-(?=[^/]+$)/, "/"))) {
      report.already_imported.push(origin);
      return;
    }
    const project = found.importer.readProject(found.source, folder);
    const { archived, decisions, requirements, tasks } = project;
    const parent = archived === undefined ? projectsFolder(workspace) : archiveFolder(workspace);
    const stem = `${archived === undefined ? "" : `${archived || today()}-`}${slugify(project.name) || "imported"}`;
    const slug = freeName(stem, (name) => this.taken.has(join(parent, name)) || existsSync(join(parent, name)));
    const draft = new ProjectDraft(workspace, slug, join(parent, slug));
    const entries = projectEntries(project, lookup);
    stageProject(draft, project, entries, origin);
    const { kept, left } = copiesOf(found.source, found.source.files(folder), folder, "source");
    for (const [name, text] of kept) draft.stage(name, text);

    this.edits.push(...draft.edits(), ...(archived === undefined ? checkpointEdits(draft) : []));
    this.taken.add(draft.dir);
    if (archived === undefined) this.opened.push(draft.project);
    report.notes.push(...left);
    report.projects.push({
      slug,
      source: origin,
      phase: draft.project.phase,
      archived: archived !== undefined,
      decisions: decisions.length,
      ...countsOf(requirements),
      tasks: tasks.length,
      done: tasks.filter(({ done }) => done).length,
      prose_files: kept.size,
      missing: entries.missing,
    });
  }

  private addContext({ source, context, format }: Detected): void {
    const { kept, left } = copiesOf(source, context, context[0]?.split("/")[0] ?? "", format);
    this.report.notes.push(...left);
    for (const [name, text] of kept) {
      const path = join(specsFolder(this.workspace), "imported", name);
      if (existsSync(path)) continue;
      this.edits.push({ kind: "write", path, text });
      this.report.context.push(fromRoot(this.workspace, path));
    }
  }
}
