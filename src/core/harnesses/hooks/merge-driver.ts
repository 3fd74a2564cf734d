import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { readText } from "../../workspace/files.ts";
import { git, tryGit } from "../../workspace/git.ts";
import { CONFIG_FILE, fromRoot, type Workspace } from "../../workspace/workspace.ts";
import { findBlock, withBlock, withoutBlock } from "../marked-block.ts";
import { fileStep, isLink, type Step, withBackup } from "../step.ts";
import type { Repository } from "./repository.ts";

const DRIVER = "specflo merge-driver %O %A %B %P";
const MARKERS = { begin: "# specflo:begin", end: "# specflo:end" };
const ARTIFACTS = ["project", "brainstorm", "spec", "plan", "checkpoint", "review-*", "specflo-index"];
const [ATTRIBUTES, SETTING] = ["merge attributes", "merge driver"];

/** The attributes are committed and shared. The setting is each clone's own, as git never takes one from a repo. */
export function planMergeDriver(workspace: Workspace, repository: Repository): Step[] {
  const path = join(workspace.root, ".gitattributes");
  const before = readText(path);
  const { projects_dir, specs_dir } = workspace.config;
  const under = (folder: string, names: readonly string[]): string[] => {
    const relative = fromRoot(workspace, resolve(workspace.root, folder));
    const literal = relative.replace(/[\\*?[]/g, "\\$&");
    return /^\.\.(\/|$)/.test(relative) ? [] : names.map((name) => `${literal && `/${literal}`}/**/${name}.md`);
  };
  const patterns = [...under(projects_dir, ARTIFACTS), ...under(specs_dir, ["*"]), `/${CONFIG_FILE}`];
  const body = patterns.map((pattern) => `${quoted(pattern)} merge=specflo`).join("\n");
  const outcome = findBlock(before ?? "", MARKERS, path) ? "updated" : "installed";
  const step = fileStep({ subject: ATTRIBUTES, path, outcome }, before, withBlock(before ?? "", MARKERS, body, path));
  return [step.outcome === "updated" ? withBackup(step, path) : step, planSetting(repository)];
}

export function planMergeDriverRemoval(repository: Repository): Step[] {
  const path = join(repository.root, ".gitattributes");
  const before = readText(path);
  const after = before && withoutBlock(before, MARKERS, path);
  const emptied = after === "" && before !== "" && !isLink(path);
  const remove = (): string => git(repository.root, ["config", "--local", "--remove-section", "merge.specflo"]);
  const step = { subject: SETTING, path: join(repository.common, "config") };
  return [
    fileStep({ subject: ATTRIBUTES, path, outcome: "removed" }, before, emptied ? null : after),
    configuredDriver(repository) === DRIVER
      ? { ...step, outcome: "removed", apply: remove }
      : { ...step, outcome: "absent" },
  ];
}

function planSetting(repository: Repository): Step {
  const step = { subject: SETTING, path: join(repository.common, "config") };
  const configured = configuredDriver(repository);
  if (configured === DRIVER) return { ...step, outcome: "current" };
  if (configured) return { ...step, outcome: "kept", note: `merge.specflo.driver is set to: ${configured}` };
  const apply = (): void => {
    git(repository.root, ["config", "--local", "merge.specflo.driver", DRIVER]);
    git(repository.root, ["config", "--local", "merge.specflo.name", "specflo artifacts, entry by entry"]);
  };
  const note = "Commit .gitattributes. Each other clone runs `specflo hook install --git` once.";
  return { ...step, outcome: "installed", note, apply };
}

function configuredDriver({ root, common }: Repository): string | null {
  // Reading the file takes far less time than starting git, and most repos have no driver.
  const file = join(common, "config");
  if (!existsSync(file) || !readFileSync(file).includes("specflo")) return null;
  return tryGit(root, ["config", "--local", "--get", "merge.specflo.driver"]);
}

/** Git reads a quoted pattern as a C string, which agrees with JSON for what a path may hold. */
function quoted(pattern: string): string {
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}
