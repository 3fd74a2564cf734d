import { join, resolve } from "node:path";
import { SpecfloError } from "../../errors.ts";
import { BUILD } from "../../release/build-facts.ts";
import { readText } from "../../workspace/files.ts";
import { currentBranch, tryGit } from "../../workspace/git.ts";
import { findRoot, type Workspace } from "../../workspace/workspace.ts";
import { transact } from "../../workspace/writer.ts";
import { contractsFolder } from "../load.ts";
import { cleanPath } from "../scope.ts";
import { setupFromLockfile } from "./setup-command.ts";
import { installationFrom } from "./source.ts";
import { workflowText } from "./workflow.ts";

const WORKFLOW_FILE = ".github/workflows/specflo.yml";

export interface CiRequest {
  readonly source?: string;
  /** Blank for no set-up step. */
  readonly setup?: string;
  readonly branch?: string;
  readonly force: boolean;
}

export interface CiResult {
  readonly file: string;
  readonly changed: boolean;
  readonly source: string | null;
  readonly setup: string | null;
  readonly branch: string;
  readonly gate: string;
}

export function installWorkflow(workspace: Workspace, request: CiRequest): CiResult {
  const { root, config } = workspace;
  const [up, prefix] = tryGit(root, ["rev-parse", "--show-cdup", "--show-prefix"])?.split("\n") ?? [];
  if (up === undefined) throw new SpecfloError("git", "A workflow belongs in a git repository. Run `git init` first.");
  const source = request.source ?? (process.env.SPECFLO_RELEASE_URL || BUILD?.releaseUrl || null);
  const setup = (request.setup ?? config.worktree_setup ?? setupFromLockfile(root))?.trim() || null;
  const branch = request.branch ?? defaultBranch(root);
  const gate = findRoot(root) === null ? "specflo contract check --format github" : "specflo verify --all";
  const places = { folder: cleanPath(prefix ?? ""), contractsFolder: contractsFolder(workspace) };
  const text = workflowText({ ...places, branch, setup, gate, installation: installationFrom(source) });

  const path = join(resolve(root, up), WORKFLOW_FILE);
  return transact(root, () => {
    const existing = readText(path, WORKFLOW_FILE);
    const changed = existing?.replaceAll("\r\n", "\n") !== text;
    if (changed && existing !== null && !request.force) {
      throw new SpecfloError("exists", `${WORKFLOW_FILE} exists and differs. --force replaces it.`);
    }
    const result = { file: up + WORKFLOW_FILE, changed, source, setup, branch, gate };
    return { edits: changed ? [{ kind: "write", path, text }] : [], result };
  });
}

function defaultBranch(root: string): string {
  const remote = tryGit(root, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"])?.replace("origin/", "");
  const usual = tryGit(root, ["branch", "--list", "--format=%(refname:short)", "main", "master"])?.split("\n")[0];
  return remote || usual || currentBranch(root) || "main";
}
