import { join, posix } from "node:path";
import { lineAt } from "../documents/lines.ts";
import { unionRule } from "../ledger/ledger.ts";
import { git, headCommit } from "../workspace/git.ts";
import { type Decision, type Edit, transact } from "../workspace/writer.ts";
import { hasMarkers } from "./conflicts.ts";
import { damageOf } from "./damage.ts";
import { freshCheckpoint, freshIndex } from "./derived.ts";
import { type Listing, listIndex, readTrees } from "./git-trees.ts";
import { History } from "./history.ts";
import { byScope, isOutlined, type Layout, type Role } from "./layout.ts";
import { withoutMarkers, withoutRepeatedSettings, withoutUncitedDuplicates } from "./leftovers.ts";
import { Mending } from "./mending.ts";
import { type Operation, operationUnderway } from "./operations.ts";
import type { Move } from "./reconcile.ts";
import { plainText, savedLike } from "./saved-text.ts";
import { currentLayout, readWorkingFiles } from "./working-files.ts";

export interface Repair {
  /** What git is in the middle of. */
  readonly underway: Operation["name"] | null;
  readonly renumbered: readonly Move[];
  readonly changed: readonly string[];
  readonly staged: readonly string[];
  readonly unresolved: readonly { readonly path: string; readonly line: number | null; readonly message: string }[];
}

/** Mends what merges have left in the working files. In the middle of one, it also stages the files that are settled. */
export function repair(root: string, dryRun: boolean): Repair {
  if (dryRun) return planRepair(root).result;
  const result = transact(root, () => planRepair(root));
  if (result.staged.length > 0) {
    git(root, ["update-index", "--add", "--remove", "-z", "--stdin"], { stdin: `${result.staged.join("\0")}\0` });
  }
  return result;
}

function planRepair(root: string): Decision<Repair> {
  const layout = currentLayout(root);
  const { saved, issues: unreadable } = readWorkingFiles(layout);
  const before = new Map([...saved].map(([path, text]) => [path, plainText(text)]));
  const mending = new Mending(layout, before);
  const underway = operationUnderway(root);
  const index = listIndex(layout);
  const stillDamaged = mendAll(mending, underway, index[1] ?? new Map());

  const { files } = mending;
  const changed = [...new Set([...before.keys(), ...files.keys()])]
    .filter((path) => before.get(path) !== files.get(path))
    .sort();
  const issues = [
    ...unreadable,
    ...mending.issues,
    ...stillDamaged.flatMap((path) => damageOf(layout, path, files.get(path) ?? "")),
  ];
  const unresolved = issues.map(({ path, near, message }) => {
    const at = near === undefined ? -1 : (files.get(path)?.lastIndexOf(near) ?? -1);
    return { path, line: at === -1 ? null : lineAt(files.get(path) ?? "", at), message };
  });

  const [merged, , ours, theirs] = index;
  const conflicted = [...before.keys()].filter((path) => ours?.has(path) && theirs?.has(path));
  const isDeletedOnOneSide = (path: string): boolean => Boolean(ours?.has(path)) !== Boolean(theirs?.has(path));
  const isIgnored = (path: string): boolean => before.has(path) && !merged?.has(path) && !conflicted.includes(path);
  const staged = [...new Set(underway || conflicted.length > 0 ? [...changed, ...conflicted] : [])].filter(
    (path) => !isIgnored(path) && !isDeletedOnOneSide(path) && !stillDamaged.includes(path),
  );
  return {
    edits: changed.flatMap((path) => editsFor(layout, path, files.get(path), saved)),
    result: { underway: underway?.operation.name ?? null, renumbered: mending.moves, changed, staged, unresolved },
  };
}

/** Returns the files that are damaged still. */
function mendAll(mending: Mending, underway: ReturnType<typeof operationUnderway>, bases: Listing): string[] {
  const { layout, files } = mending;
  const { workspace } = layout;
  const roleOf = (path: string): Role => layout.placeOf(path)?.role ?? "living";
  const damaged = (paths: Iterable<string>): string[] =>
    [...paths].filter((path) => damageOf(layout, path, files.get(path) ?? "").length > 0);
  const rewrite = (paths: readonly string[], change: (role: Role, path: string, text: string) => string): void => {
    for (const path of paths) files.set(path, change(roleOf(path), path, files.get(path) ?? ""));
  };
  const found = damaged(files.keys());
  const [base] = readTrees(layout, [bases], () => true);
  const unmark = (role: Role, path: string, text: string): string =>
    hasMarkers(text) ? withoutMarkers(role, path, text, base?.get(path)) : text;
  rewrite(
    found.filter((path) => !isOutlined(roleOf(path))),
    unmark,
  );

  const head = headCommit(workspace.root) ?? undefined;
  if (underway) mending.mend(underway.operation, underway.written);
  else if (head) {
    const history = new History(layout);
    const culprits = history.culprits(found.filter((path) => isOutlined(roleOf(path))));
    const isNew = ({ ours, theirs }: Operation): boolean =>
      !culprits.some((other) => other.ours === ours && other.theirs === theirs);
    const latest = history.latest().filter((operation) => isNew(operation) && !mending.hasRepaired(operation));
    const seen = new Set<string>();
    for (const operation of [...culprits, ...latest]) {
      if (seen.size < seen.add(`${operation.ours} ${operation.theirs}`).size) mending.mend(operation);
    }
  }
  if (!underway) {
    rewrite(damaged(found), unmark);
    const left = damaged(found);
    const isUncommitted = head && left.length > 0 && !left.some((path) => hasMarkers(files.get(path) ?? ""));
    if (isUncommitted) mending.mend({ name: "unknown", base: head, ours: head, theirs: undefined, keeper: "ours" });
  }

  const suspects = [
    ...new Set([...found, ...files.keys().filter((path) => mending.scopes.has(layout.placeOf(path)?.scope ?? ""))]),
  ];
  rewrite(damaged(suspects), (role, path, text) => {
    const scope = layout.placeOf(path)?.scope ?? path;
    const citing = role === "living" ? files : (byScope(layout, files).get(scope) ?? files);
    const mended = withoutUncitedDuplicates(role, path, withoutRepeatedSettings(role, path, text), citing);
    mending.moves.push(...mended.moves.map((move) => ({ scope, ...move })));
    return mended.text;
  });
  const trees = byScope(layout, files);
  const scopes = new Set(suspects.map(posix.dirname));
  rewrite(
    [...files.keys()].filter((path) => roleOf(path) === "checkpoint" && scopes.has(posix.dirname(path))),
    (_, path) => freshCheckpoint(workspace, path, trees.get(posix.dirname(path)) ?? files),
  );
  rewrite(
    [...files.keys()].filter((path) => roleOf(path) === "index" && scopes.size > 0),
    (_, path) => freshIndex(workspace, path, files),
  );
  return damaged(suspects);
}

/** A ledger is only added to, unless it has to lose conflict markers. */
function editsFor(
  { workspace, placeOf }: Layout,
  file: string,
  text: string | undefined,
  saved: ReadonlyMap<string, string>,
): Edit[] {
  const path = join(workspace.root, file);
  if (text === undefined) return [{ kind: "remove", path }];
  const old = saved.get(file);
  if (placeOf(file)?.role === "ledger" && text.startsWith(plainText(old ?? ""))) {
    return [...unionRule(path), { kind: "append", path, text: text.slice(plainText(old ?? "").length) }];
  }
  const model = old ?? saved.get(file.replace(/\d+\.md$/, "1.md")) ?? "";
  return [{ kind: "write", path, text: savedLike(model, text) }];
}
