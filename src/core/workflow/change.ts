import { attempt, SpecfloError } from "../errors.ts";
import { resolveSlug, type Target } from "../projects/catalog.ts";
import { ProjectDraft } from "../projects/draft.ts";
import { PROJECT_FILE, type Project } from "../projects/project.ts";
import { refreshIndex } from "../projects/project-index.ts";
import { type ConfigChanges, updateConfig } from "../workspace/config-edit.ts";
import { loadWorkspace, type Workspace } from "../workspace/workspace.ts";
import { type Decision, transact } from "../workspace/writer.ts";
import { checkpointEdits } from "./checkpoint.ts";

export interface Changed<Result> {
  readonly result: Result;
  /** The project as it now stands. */
  readonly draft: ProjectDraft;
  readonly notes: readonly string[];
}

/** Shelved and complete projects take no changes. */
export function requireOpen({ slug, status }: Project): void {
  if (status === "shelved")
    throw new SpecfloError("shelved", `${slug} is shelved. \`specflo resume ${slug}\` picks it back up.`);
  if (status === "complete") {
    throw new SpecfloError(
      "complete",
      `${slug} is complete. \`specflo reopen\` opens it again; \`specflo new\` starts another.`,
    );
  }
}

/** Reads a project under the lock, lets `decide` change it, and writes it with its ledger, checkpoint and index. */
export function changeProject<Result>(
  target: Target,
  decide: (draft: ProjectDraft) => Result,
  { anyStatus = false } = {},
): Changed<Result> {
  const { root } = target.workspace;
  return transact(root, () => {
    const workspace = loadWorkspace(root);
    const draft = new ProjectDraft(workspace, resolveSlug({ workspace, name: target.name }));
    if (!anyStatus) requireOpen(draft.project);
    return conclude(draft, decide(draft));
  });
}

/** All the edits that a draft leads to. For a caller that makes its own draft inside `transact`. */
export function conclude<Result>(draft: ProjectDraft, result: Result): Decision<Changed<Result>> {
  const withDraft = (all: readonly Project[]): Project[] => [
    ...all.filter(({ slug }) => slug !== draft.slug),
    draft.project,
  ];
  const index = draft.hasChanged(PROJECT_FILE) ? attempt(() => refreshIndex(draft.workspace, withDraft)) : [];
  // A derived file must not stop a change, whatever other artifact is broken.
  const derived = [index, attempt(() => checkpointEdits(draft))].flatMap((edits) =>
    edits instanceof SpecfloError ? [] : edits,
  );
  return { edits: [...draft.edits(), ...derived], result: { result, draft, notes: draft.notes } };
}

/** Makes a change of config part of a project's change. */
export function stageConfig(draft: ProjectDraft, changes: ConfigChanges, workspace: Workspace = draft.workspace): void {
  const { edits, notes } = updateConfig(workspace, changes);
  draft.otherEdits.push(...edits);
  draft.notes.push(...notes);
}
