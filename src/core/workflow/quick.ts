import { firstLine } from "../documents/values.ts";
import { SpecfloError } from "../errors.ts";
import { addEntries } from "../projects/add-entries.ts";
import { ARTIFACT_NAMES } from "../projects/artifacts.ts";
import { ENTRY_KINDS } from "../projects/entry-kinds.ts";
import { freeName } from "../projects/free-name.ts";
import { findActiveTask } from "../projects/lookup.ts";
import { setProse } from "../projects/prose.ts";
import { slugify } from "../projects/slug.ts";
import { startTask } from "../projects/task-state.ts";
import { cannotFail } from "../projects/weak-checks.ts";
import { approveAtGate } from "../proof/approvals.ts";
import { headCommit } from "../workspace/git.ts";
import { loadWorkspace } from "../workspace/workspace.ts";
import { transact } from "../workspace/writer.ts";
import { type Changed, conclude, stageConfig } from "./change.ts";
import { draftProject, isSlugTaken } from "./lifecycle.ts";
import { settleLinks } from "./living-gates.ts";

export interface QuickFix {
  readonly title: string;
  readonly checks: readonly string[];
  readonly files?: string;
  readonly acceptance?: string;
  /** The living spec that it joins when archived. */
  readonly area?: string;
}

/** A project of one requirement and one started task, in the ordinary files, already at execute. Returns the task's ID. */
export function createQuick(
  root: string,
  { title, checks, files, area, acceptance = "Its checks pass" }: QuickFix,
): Changed<string> {
  const commit = headCommit(root);
  return transact(root, () => {
    const workspace = loadWorkspace(root);
    const { active_project, require_checks } = workspace.config;
    if (title.trim() === "" || checks.every((check) => check.trim() === "")) {
      throw new SpecfloError("invalid-input", "A quick fix needs a title and a --check that are not blank.");
    }
    const weak = checks
      .filter(cannotFail)
      .map((check) => `This check cannot fail, so it proves nothing: ${firstLine(check)}`);
    if (require_checks && weak[0]) throw new SpecfloError("invalid-input", weak[0]);

    const slug = freeName(slugify(firstLine(title, 60)) || "quick", (name) => isSlugTaken(workspace, name));
    const draft = draftProject(
      workspace,
      { name: title, slug, summary: title },
      { quick: true, return_to: active_project ?? undefined },
    );
    for (const name of ARTIFACT_NAMES) draft.ensureArtifact(name);
    setProse(draft, "brainstorm", "Out of scope", "Anything beyond this one fix.");
    setProse(draft, "spec", "In scope", title);
    setProse(draft, "spec", "Out of scope", "Anything beyond this one fix.");
    const input = { text: title, acceptance, area };
    addEntries(draft, ENTRY_KINDS.requirement, [{ input }]);
    settleLinks(draft, new Map([["REQ-01", input]]));
    addEntries(draft, ENTRY_KINDS.task, [{ input: { text: title, acceptance, check: checks, from: "REQ-01", files } }]);
    for (const name of ARTIFACT_NAMES) approveAtGate(draft, name);
    draft.setProject({ phase: "execute" });
    draft.record({ event: "phase", from: "plan", to: "execute", commit });
    const { id } = startTask(draft, findActiveTask(draft, "T-01"));
    stageConfig(draft, { active_project: draft.slug });
    draft.notes.push(...weak);
    return conclude(draft, id);
  });
}
