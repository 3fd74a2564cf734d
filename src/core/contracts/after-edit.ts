import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import * as t from "typanion";
import { SpecfloError } from "../errors.ts";
import { tryGit } from "../workspace/git.ts";
import { fromRoot } from "../workspace/workspace.ts";
import { type Aliases, NO_LINKS } from "./aliases.ts";
import { findingLine, firstLines, violationLine } from "./finding-lines.ts";
import { judge } from "./judge.ts";
import { contractsWorkspace, loadContracts } from "./load.ts";
import { splitPaths } from "./tree.ts";

const PATCH_HEADER = /^\*\*\* (?:Add File|Update File|Move to): (.+)$/gm;

/** The absolute paths in a PostToolUse payload: Claude Code names one file, Codex sends the text of a patch. */
export function editedPaths(payload: string, cwd: string): string[] {
  const text = t.isOptional(t.isString());
  const isPayload = t.isPartial({
    cwd: text,
    tool_input: t.isPartial({ file_path: text, notebook_path: text, command: text }),
  });
  let parsed: t.InferType<typeof isPayload>;
  try {
    parsed = t.as(JSON.parse(payload), isPayload, { throw: true });
  } catch {
    throw new SpecfloError("invalid-input", "Expected a PostToolUse payload on stdin: JSON with a tool_input.");
  }
  const { file_path, notebook_path, command = "" } = parsed.tool_input;
  const patched = Array.from(command.matchAll(PATCH_HEADER), (header) => header[1]?.trim());
  return [file_path, notebook_path, ...patched].flatMap((path) => (path ? [resolve(cwd, parsed.cwd ?? "", path)] : []));
}

/** What an agent should hear about files that it has just written, or null. Each file answers to its own repo. */
export async function noticeAfterEdit(paths: readonly string[]): Promise<string | null> {
  const existing = paths.filter((path) => existsSync(path));
  const named = Map.groupBy(existing, (path) => realpathSync(path));
  const lines: string[] = [];
  for (const [folder, group] of Map.groupBy(named, ([file]) => dirname(file)))
    lines.push(...(await problemsIn(folder, new Map(group))));
  if (lines.length === 0) return null;
  const advice = "Fix the code. Changing or waiving a rule is a person's call.";
  return ["This edit breaks the repo's contracts:", ...firstLines([...new Set(lines)]), advice].join("\n");
}

/** `named` holds each real file with the paths by which the agent named it, which may go through links. */
async function problemsIn(folder: string, named: Aliases): Promise<string[]> {
  const workspace = contractsWorkspace(folder);
  const set = loadContracts(workspace);
  if (set.contracts.length === 0) return [];
  const local = (path: string): string => fromRoot(workspace, path);
  const inRepo = (path: string): boolean => !path.startsWith("../");
  const aliases = new Map([...named].map(([file, names]) => [local(file), names.map(local).filter(inRepo)]));
  const paths = [...aliases.keys()];
  // Finding the repo's other links would take git, so they are left to the next gate.
  const { violations, faults } = await judge(set, { ...set.source, links: () => ({ ...NO_LINKS, aliases }) }, paths);

  const edited = set.contracts.filter((contract) => paths.includes(contract.file));
  const soundness = edited.length > 0 ? await import("./soundness.ts") : null;
  const broken = edited.flatMap((contract) => soundness?.faultsOf(contract, set.source) ?? []);
  // Starting git costs as much as the scan, so it is asked only when there is something to report.
  const stdin = paths.join("\0");
  const ignored = violations.length > 0 ? tryGit(workspace.root, ["check-ignore", "-z", "--stdin"], { stdin }) : null;
  const shown = violations.filter(({ file }) => !splitPaths(ignored ?? "").includes(file));
  return [...shown.map(violationLine), ...[...faults, ...broken].map((fault) => findingLine(fault))];
}
