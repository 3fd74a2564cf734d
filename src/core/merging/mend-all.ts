// The steps of a repair, from the surest knowledge to the least.
import { posix } from "node:path";
import { PROJECT_FILE } from "../projects/project.ts";
import { hasMarkers } from "./conflicts.ts";
import { damageOf } from "./damage.ts";
import { freshCheckpoint, freshIndex } from "./derived.ts";
import type { Listing } from "./git-trees.ts";
import type { History } from "./history.ts";
import { byScope, isOutlined } from "./layout.ts";
import { withoutMarkers, withoutRepeatedSettings, withoutUncitedDuplicates } from "./leftovers.ts";
import type { Mending } from "./mending.ts";
import type { Operation, Underway } from "./operations.ts";

/** `bases` are the common ancestors of the files in conflict. Returns the files that are damaged still. */
export async function mendAll(
  mending: Mending,
  history: History,
  underway: Underway | null,
  bases: Listing,
): Promise<string[]> {
  const { layout, files, git } = mending;
  const sound = new Map<string, string>();
  const damaged = (paths: Iterable<string>): string[] =>
    [...paths].filter((path) => {
      const text = files.get(path) ?? "";
      if (sound.get(path) !== text && damageOf(layout, path, text).length === 0) sound.set(path, text);
      return sound.get(path) !== text;
    });
  const unmark = async (path: string): Promise<void> => {
    const role = layout.roleOf(path);
    const name = role === "checkpoint" || role === "ledger" ? undefined : bases.get(path);
    const [base] = await git.read(name ? [new Map([[path, name]])] : []);
    files.set(path, withoutMarkers(role, path, files.get(path) ?? "", base?.get(path)));
  };
  const found = damaged(files.keys());
  const outlined = found.filter((path) => isOutlined(layout.roleOf(path)));
  for (const path of found) if (!outlined.includes(path)) await unmark(path);

  if (underway) {
    const { operation, written } = underway;
    const isRebase = operation.name === "rebase";
    await mending.mend(
      isRebase ? operation : { ...operation, earlier: await finishedOperations(mending, history, outlined) },
      written,
    );
  } else {
    const finished = await finishedOperations(mending, history, outlined);
    for (const operation of finished) await mending.mend(operation);
    // What a pick did to the wrong entry shows only once the changes of the later picks have been taken back.
    for (const pick of finished
      .filter(({ fork }) => fork)
      .reverse()
      .slice(1))
      await mending.mend(pick);
    // What is left came from something that git keeps no record of, such as a stash or a patch.
    for (const path of damaged(outlined)) await unmark(path);
    const left = damaged(outlined);
    const isDoubled = left.length > 0 && !left.some((path) => hasMarkers(files.get(path) ?? ""));
    const [head] = isDoubled ? await git.repository.resolve(["HEAD"]) : [];
    if (head) await mending.mend({ name: "unknown", base: head, ours: head, theirs: undefined, keeper: "ours" });
  }

  const scopes = new Set([...mending.scopes, ...found.map(layout.scopeOf)]);
  const suspects = [...files.keys()].filter((path) => scopes.has(layout.scopeOf(path)));
  for (const path of damaged(suspects)) mendLeftovers(mending, path);
  if (scopes.size > 0) refreshDerived(mending, scopes);
  return damaged(suspects);
}

async function finishedOperations(
  mending: Mending,
  history: History,
  damaged: readonly string[],
): Promise<Operation[]> {
  const operations = (await Promise.all([history.culprits(damaged), history.unrepaired(mending)])).flat();
  const distinct = new Map(operations.map((operation) => [`${operation.ours} ${operation.theirs}`, operation]));
  return [...distinct.values()];
}

function mendLeftovers({ layout, files, moves }: Mending, path: string): void {
  const [role, scope] = [layout.roleOf(path), layout.scopeOf(path)];
  if (!isOutlined(role)) return;
  const mayCite = (other: string): boolean =>
    layout.roleOf(other) !== "checkpoint" && (role === "living" || layout.scopeOf(other) === scope);
  const citing = [...files].flatMap(([other, text]) => (mayCite(other) ? text : []));
  const mended = withoutUncitedDuplicates(
    role,
    path,
    withoutRepeatedSettings(role, path, files.get(path) ?? ""),
    citing,
  );
  files.set(path, mended.text);
  moves.push(...mended.moves.map((move) => ({ scope, ...move })));
}

function refreshDerived({ layout, files }: Mending, scopes: ReadonlySet<string>): void {
  const trees = byScope(layout, files);
  for (const path of [...files.keys()]) {
    const [role, scope] = [layout.roleOf(path), layout.scopeOf(path)];
    if (role === "index") files.set(path, freshIndex(layout.workspace, path, files));
    if (role !== "checkpoint" || !scopes.has(scope)) continue;
    const tree = trees.get(scope) ?? files;
    // Archiving leaves the checkpoint behind, and git puts it back if the other side changed it.
    if (tree.has(posix.join(scope, PROJECT_FILE))) files.set(path, freshCheckpoint(layout.workspace, path, tree));
    else if (tree.size === 1) files.delete(path);
  }
}
