import { forkPoint, pathsChangedSince } from "../contracts/changes.ts";
import { commitTree } from "../contracts/tree.ts";
import { attempt, SpecfloError } from "../errors.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type LivingRequirement, parseArea, type Statement, versionOf } from "./area.ts";
import { checkTargets } from "./check-targets.ts";
import { CodeIndex } from "./code-index.ts";
import { overlapTest } from "./search.ts";
import { areaFiles } from "./store.ts";

export interface ChangeTest {
  /** A file under this path, folder or glob has changed. */
  readonly reaches: (pattern: string) => boolean;
  /** It names no files, or some that git does not see, or one of its files or of those that its checks name has changed. */
  readonly touches: (item: Pick<Statement, "files" | "checks">) => boolean;
  /** It is new, or says something else than it did. */
  readonly rewrote: (requirement: LivingRequirement) => boolean;
}

/** What differs in the checkout `cwd` from where it left `ref`, committed or not. */
export function changesSince(workspace: Workspace, cwd: string, ref: string): ChangeTest {
  const commit = forkPoint(cwd, ref);
  const code = new CodeIndex(workspace, cwd);
  const paths = code.withAliases(pathsChangedSince(cwd, commit));
  const changed = new Set(paths);
  const edited = areaFiles(workspace).filter(({ label }) => changed.has(label));
  const before = edited.length === 0 ? null : commitTree(cwd, commit).blobs(edited.map(({ label }) => label));
  const versions = new Map(
    edited.map(({ name, label }) => {
      const old = attempt(() => parseArea(Buffer.from(before?.get(label) ?? []).toString(), label, name).requirements);
      return [name, new Map(old instanceof SpecfloError ? [] : old.map((item) => [item.id, versionOf(item)]))];
    }),
  );
  const overlaps = overlapTest(paths);
  const reaches = (pattern: string): boolean =>
    overlaps(pattern) || code.matches(pattern).some((path) => changed.has(path));
  return {
    reaches,
    touches: ({ files, checks }) =>
      files.length === 0 ||
      files.some((pattern) => code.matches(pattern).length === 0) ||
      [...files, ...checks.flatMap((check) => checkTargets(check, () => true))].some(reaches),
    rewrote: (item) => versions.has(item.area) && versions.get(item.area)?.get(item.id) !== versionOf(item),
  };
}
