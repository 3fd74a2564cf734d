import { eventsOf } from "../ledger/events.ts";
import { mergePart, sameText } from "./merge-rules.ts";
import { type Block, blocksByKey, mapParts, type Outline, partsByName } from "./outline.ts";
import type { Scope } from "./scope.ts";
import type { FileVersions } from "./sides.ts";

/** What every move of a task writes or clears. */
const STATE_FIELDS = ["progress", "blocked", "claim", "proof", "waived"];

/**
 * A picked commit may change an entry that we do not have, and git then applies the change to ours of the same ID, whose
 * lines look alike. This takes such changes back, so that our task is not done by the other's proof.
 */
export function withoutMisappliedChanges(current: Outline, file: FileVersions, events: Scope["events"]): Outline {
  const [base, ours] = [blocksByKey(file.base), blocksByKey(file.ours)];
  const absent = new Map(
    file.theirs?.flatMap((block) =>
      block.entry && base.has(block.key) && !ours.has(block.key) ? [[block.entry.id, block]] : [],
    ),
  );
  const moved = tasksMovedSince(events);
  return current.map((block) => {
    const own = base.has(block.key) ? undefined : ours.get(block.key);
    const id = own?.entry?.id ?? "";
    const theirs = absent.get(id);
    if (!theirs) return block;
    const [old, a, b] = [partsByName(base.get(theirs.key)), partsByName(own), partsByName(theirs)];
    const isMisapplied = (name: string, text: string): boolean =>
      !(moved.has(id) && STATE_FIELDS.includes(name)) &&
      sameText(text, mergePart(name, old.get(name) ?? "", a.get(name), b.get(name)));
    const { parts } = mapParts(withEveryPart(block, [...a.keys()]), (name, text) =>
      isMisapplied(name, text) ? (a.get(name) ?? "") : text,
    );
    return { ...block, parts: parts.filter(([, text]) => text !== "") };
  });
}

/** Their state is our own doing, even where it reads just as the picked commit left it. */
function tasksMovedSince({ ours, theirs, current }: Scope["events"]): Set<string> {
  const earlier = new Set([...ours, ...theirs].map(({ key }) => key));
  return new Set(eventsOf(current, "transition").flatMap(({ key, ids }) => (earlier.has(key) ? [] : ids)));
}

/** Each of `names` that the block lacks becomes an empty part, after the one before it. */
function withEveryPart(block: Block, names: readonly string[]): Block {
  const parts = [...block.parts];
  const placeOf = (wanted?: string): number => parts.findLastIndex(([name]) => name === wanted);
  for (const [index, name] of names.entries()) {
    if (placeOf(name) === -1) parts.splice(placeOf(names[index - 1]) + 1, 0, [name, ""]);
  }
  return { ...block, parts };
}
