import { mergePart, sameText } from "./merge-rules.ts";
import { blocksByKey, mapParts, type Outline, partsByName } from "./outline.ts";
import type { FileVersions } from "./sides.ts";

/**
 * A picked commit may change an entry that we do not have, and git then applies the change to ours of the same ID, whose
 * lines look alike. This takes such changes back, so that our task is not done by the other's proof.
 */
export function withoutMisappliedChanges(current: Outline, file: FileVersions): Outline {
  const [base, ours] = [blocksByKey(file.base), blocksByKey(file.ours)];
  const absent = new Map(
    file.theirs?.flatMap((block) =>
      block.entry && base.has(block.key) && !ours.has(block.key) ? [[block.entry.id, block]] : [],
    ),
  );
  return current.map((block) => {
    const own = base.has(block.key) ? undefined : ours.get(block.key);
    const theirs = own?.entry && absent.get(own.entry.id);
    if (!theirs) return block;
    const [old, a, b] = [partsByName(base.get(theirs.key)), partsByName(own), partsByName(theirs)];
    return mapParts(block, (name, text) =>
      sameText(text, mergePart(name, old.get(name) ?? "", a.get(name), b.get(name))) ? (a.get(name) ?? "") : text,
    );
  });
}
