import { join } from "node:path";
import { lineAt } from "../documents/lines.ts";
import { unionRule } from "../ledger/ledger.ts";
import { git } from "../workspace/git.ts";
import { type Decision, type Edit, transact } from "../workspace/writer.ts";
import { damageOf } from "./damage.ts";
import type { Issue } from "./findings.ts";
import { type Listing, listIndex } from "./git-trees.ts";
import type { Layout, Tree } from "./layout.ts";
import { mendAll } from "./mend-all.ts";
import { Mending } from "./mending.ts";
import { type Operation, operationUnderway } from "./operations.ts";
import { plainText, savedLike } from "./saved-text.ts";
import { currentLayout, readWorkingFiles } from "./working-files.ts";

export interface Repair {
  /** What git is in the middle of. */
  readonly underway: Operation["name"] | null;
  readonly renumbered: Mending["moves"];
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
  const underway = operationUnderway(root);
  const [merged = NONE, bases = NONE, ours = NONE, theirs = NONE] = listIndex(layout);
  const mending = new Mending(layout, before);
  const { files } = mending;
  const damaged = mendAll(mending, underway, bases);

  const paths = [...new Set([...before.keys(), ...files.keys()])].sort();
  const changed = paths.filter((path) => before.get(path) !== files.get(path));
  const unmerged = paths.filter((path) => ours.has(path) || theirs.has(path));
  const oneSided = unmerged.filter((path) => files.has(path) && ours.has(path) !== theirs.has(path));
  const isUntracked = (path: string): boolean => before.has(path) && !merged.has(path) && !unmerged.includes(path);
  const isSettled = (path: string): boolean =>
    !isUntracked(path) && !oneSided.includes(path) && !damaged.includes(path);
  const staged = underway || unmerged.length > 0 ? [...new Set([...changed, ...unmerged])].filter(isSettled) : [];

  const issues = [
    ...unreadable,
    // A line that one operation could not explain may have been mended by the next.
    ...mending.issues.filter(({ path, near }) => near === undefined || files.get(path)?.includes(near)),
    ...damaged.flatMap((path) => damageOf(layout, path, files.get(path) ?? "")),
    ...oneSided.map((path): Issue => ({ path, message: ONE_SIDED })),
  ];
  const unresolved = issues.map(({ path, near, message }) => {
    const text = files.get(path) ?? "";
    return { path, line: near && text.includes(near) ? lineAt(text, text.lastIndexOf(near)) : null, message };
  });
  return {
    edits: changed.flatMap((path) => editsFor(layout, path, files.get(path), saved)),
    result: { underway: underway?.operation.name ?? null, renumbered: mending.moves, changed, staged, unresolved },
  };
}

const NONE: Listing = new Map();
const ONE_SIDED =
  "one side changed this file, and the other moved or deleted it. Keep it with `git add`, or `git rm` it.";

/** A ledger is only added to, unless it has to lose conflict markers. A new round is saved like its neighbours. */
function editsFor({ workspace, roleOf, scopeOf }: Layout, file: string, text: string | undefined, saved: Tree): Edit[] {
  const path = join(workspace.root, file);
  if (text === undefined) return [{ kind: "remove", path }];
  const old = plainText(saved.get(file) ?? "");
  if (roleOf(file) === "ledger" && text.startsWith(old)) {
    return [...unionRule(path), { kind: "append", path, text: text.slice(old.length) }];
  }
  const model =
    saved.get(file) ?? [...saved].find(([other]) => roleOf(other) === "round" && scopeOf(other) === scopeOf(file))?.[1];
  return [{ kind: "write", path, text: savedLike(model ?? "", text) }];
}
