import { existsSync } from "node:fs";
import { join } from "node:path";
import { requireFieldSize } from "../documents/entry-edits.ts";
import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { ARTIFACT_NAMES } from "../projects/artifacts.ts";
import { resolveSlug, type Target } from "../projects/catalog.ts";
import { ProjectDraft } from "../projects/draft.ts";
import { NO_SUMMARY, PHASES, type Phase, PROJECT_FILE, type ProjectKeys, projectText } from "../projects/project.ts";
import { slugify } from "../projects/slug.ts";
import { today } from "../workspace/clock.ts";
import { updateConfig } from "../workspace/config-edit.ts";
import { listFolder } from "../workspace/files.ts";
import { loadWorkspace, projectsFolder, type Workspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { type Changed, changeProject, conclude, requireOpen, stageConfig } from "./change.ts";

export interface NewProject {
  readonly name: string;
  readonly slug?: string;
  readonly summary?: string;
  readonly priority?: number;
  readonly branch?: string;
}

/** A folder left by a creation that was cut short holds only staged files, and is free. */
export function isSlugTaken(workspace: Workspace, slug: string): boolean {
  const dir = join(projectsFolder(workspace), slug);
  return (
    existsSync(dir) && (!existsSync(`${dir}/.`) || listFolder(dir).some(({ name }) => !name.endsWith(".specflo-tmp")))
  );
}

/** The draft of a project that does not exist yet, with its project.md and an empty brainstorm. */
export function draftProject(workspace: Workspace, details: NewProject, keys: ProjectKeys = {}): ProjectDraft {
  const { name, summary, priority, branch } = details;
  for (const text of [name, summary, branch]) requireFieldSize("A project's name, summary or branch", text ?? "");
  const slug = slugify(details.slug ?? name);
  if (slug === "")
    throw new SpecfloError(
      "invalid-input",
      "That name has no letter or digit to make a folder name from. Give one with --slug.",
    );
  if (isSlugTaken(workspace, slug)) {
    const way = `Run \`specflo switch ${slug}\` to work on it, or give this one another folder with --slug ${slug}-2.`;
    throw new SpecfloError("exists", `"${firstLine(name, 80)}" would go in the folder ${slug}, which is taken. ${way}`);
  }
  const draft = new ProjectDraft(workspace, slug);
  const standard = {
    name,
    slug,
    created: today(draft.now),
    phase: "brainstorm",
    status: "active",
    summary: summary || NO_SUMMARY,
  };
  draft.stage(
    PROJECT_FILE,
    projectText(name, "brainstorm", { ...standard, priority, branch: branch || undefined, ...keys }),
  );
  draft.ensureArtifact("brainstorm");
  return draft;
}

export function createProject(root: string, details: NewProject): Changed<null> {
  return transact(root, () => {
    const draft = draftProject(loadWorkspace(root), details);
    stageConfig(draft, { active_project: draft.slug });
    return conclude(draft, null);
  });
}

export function switchProject(root: string, name: string): { slug: string; notes: readonly string[] } {
  return transact(root, () => {
    const workspace = loadWorkspace(root);
    const slug = resolveSlug({ workspace, name });
    const { edits, notes } = updateConfig(workspace, { active_project: slug });
    return { edits, result: { slug, notes } };
  });
}

export function shelveProject(target: Target, reason = ""): Changed<void> {
  const shelve = (draft: ProjectDraft): void => {
    if (draft.project.status === "complete") requireOpen(draft.project);
    draft.setProject({ status: "shelved", shelved_reason: requireFieldSize("--reason", reason) || undefined });
  };
  return changeProject(target, shelve, { anyStatus: true });
}

/** With `activate` false, as under `--project`, the shared config is left alone. */
export function resumeProject(target: Target, activate: boolean): Changed<void> {
  const resume = (draft: ProjectDraft): void => {
    const { slug, status } = draft.project;
    if (status !== "shelved")
      throw new SpecfloError(
        "not-shelved",
        `${slug} is ${status}, not shelved. \`specflo switch ${slug}\` selects it.`,
      );
    draft.setProject({ status: "active", shelved_reason: undefined });
    if (activate) stageConfig(draft, { active_project: slug });
  };
  return changeProject(target, resume, { anyStatus: true });
}

export interface Reopened {
  readonly from: Phase;
  readonly to: Phase;
  /** The later artifacts that exist. */
  readonly stale: readonly string[];
  /** The active entries in them. */
  readonly affected: readonly string[];
}

/** Moves the phase back and rewrites no artifact. A quick project becomes an ordinary one. */
export function reopenProject(target: Target, typed?: string): Changed<Reopened> {
  const reopen = (draft: ProjectDraft): Reopened => {
    const { phase: from, status } = draft.project;
    if (status === "shelved") requireOpen(draft.project);
    const earlier = PHASES.slice(0, PHASES.indexOf(from));
    const to = typed === undefined ? earlier.at(-1) : earlier.find((phase) => phase === typed.toLowerCase());
    if (!to) {
      const choices = earlier.length > 0 ? `Name an earlier phase: ${earlier.join(", ")}.` : "There is none before it.";
      throw new SpecfloError("invalid-input", `The project is in its ${from} phase. ${choices}`);
    }
    const later = ARTIFACT_NAMES.slice(PHASES.indexOf(to) + 1).filter((name) => draft.text(`${name}.md`) !== null);
    const entries = later.flatMap((name) => (name === "spec" ? draft.requirements : draft.requirePlan().tasks));
    draft.setProject({ phase: to, status: "active", completed: undefined, quick: undefined, return_to: undefined });
    draft.record({ event: "phase", from: status === "complete" ? status : from, to, commit: null });
    return {
      from,
      to,
      stale: later.map((name) => `${name}.md`),
      affected: entries.flatMap(({ id, active }) => (active ? id : [])),
    };
  };
  return changeProject(target, reopen, { anyStatus: true });
}
