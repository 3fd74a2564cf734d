import { join } from "node:path";
import { lineAt } from "../documents/lines.ts";
import { SpecfloError } from "../errors.ts";
import { unionRule } from "../ledger/ledger.ts";
import { git } from "../workspace/git.ts";
import { type Decision, type Edit, transact } from "../workspace/writer.ts";
import { damageOf } from "./damage.ts";
import type { Issue } from "./findings.ts";
import { GitTrees, type Listing } from "./git-trees.ts";
import { History } from "./history.ts";
import type { Layout, Tree } from "./layout.ts";
import { mendAll } from "./mend-all.ts";
import { Mending } from "./mending.ts";
import { type Operation, operationUnderway } from "./operations.ts";
import { Repository } from "./repository.ts";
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

const MOST_TRIES = 50;

/** Mends what merges have left in the working files. In the middle of one, it also stages the files that are settled. */
export async function repair(root: string, dryRun: boolean): Promise<Repair> {
  // Git is not waited for under the lock. The plan stands if no file has changed by the time that the lock is taken.
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    const { edits, result, isCurrent } = await planRepair(root);
    if (dryRun) return result;
    const apply = (): Decision<boolean> => (isCurrent() ? { edits, result: true } : { edits: [], result: false });
    if (!transact(root, apply)) continue;
    if (result.staged.length > 0) {
      git(root, ["update-index", "--add", "--remove", "-z", "--stdin"], { stdin: `${result.staged.join("\0")}\0` });
    }
    return result;
  }
  throw new SpecfloError("locked", "Something else keeps changing the files. Let it finish, then try again.");
}

async function planRepair(root: string): Promise<Decision<Repair> & { isCurrent: () => boolean }> {
  using repository = new Repository(root);
  const layout = currentLayout(root);
  const trees = new GitTrees(repository, layout);
  const asked = Promise.all([operationUnderway(repository), trees.index()]);
  const history = new History(trees);
  const { saved, issues: unreadable, isCurrent } = readWorkingFiles(layout);
  const before = new Map([...saved].map(([path, text]) => [path, plainText(text)]));
  const [underway, [merged = NONE, bases = NONE, ours = NONE, theirs = NONE]] = await asked;
  const mending = new Mending(trees, before);
  const { files } = mending;
  const damaged = await mendAll(mending, history, underway, bases);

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
    isCurrent,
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
