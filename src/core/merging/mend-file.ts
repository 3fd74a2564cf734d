import { posix } from "node:path";
import type { Workspace } from "../workspace/workspace.ts";
import type { View } from "./folding.ts";
import { follow, type Guide } from "./follow.ts";
import { roundOf } from "./layout.ts";
import { withHighestId } from "./living.ts";
import { mergeOutlines } from "./merge-outlines.ts";
import { withoutMisappliedChanges } from "./misapplied.ts";
import { type Block, blocksByKey, type Outline, outlineText, partsByName } from "./outline.ts";
import type { Scope } from "./scope.ts";
import { eachVersion, type FileVersions, type Side, type Sides, type Version, type Versions } from "./sides.ts";
import { rejoinTornEntries } from "./torn-entries.ts";
import { keepVerdict, type Renames, translate } from "./translate.ts";

export interface Context extends Pick<Guide, "unsettled" | "doubt">, Pick<View, "unfold">, Pick<Scope, "events"> {
  readonly workspace: Workspace;
  readonly sides: Sides;
  /** The files of the same scope. */
  readonly neighbours: readonly FileVersions[];
  readonly renames: Versions<Renames>;
}

/**
 * A file as git wrote it is merged afresh, with both sides in the final numbering. One that a person may have worked
 * on stays theirs, and only follows the numbers. Null for a file that neither side has.
 */
export function mendFile(file: FileVersions, context: Context): string | null {
  const { sides, renames } = context;
  const theirsFirst = sides.keeper === "theirs";
  const merge = ({ base, ours, theirs }: Partial<Versions<Outline | undefined>>): Outline | undefined =>
    ours && theirs ? mergeOutlines(base, ours, theirs, theirsFirst) : (ours ?? theirs);
  const translated = eachVersion((version) => translatedFile(file, version, context));
  const after = merge(translated);
  const [now, theirReading] = file.current;
  if (!after) return null;
  if (!now) return outlineText(withHighestId(after));

  const before = merge(file) ?? [];
  const whole = theirReading
    ? mergeOutlines(baseOfReadings(file), now, theirReading, theirsFirst)
    : rejoinTornEntries(now, before, file, !sides.changedSince.has(file.path));
  const side = (name: Side): Guide["sides"][Side] => ({
    before: file[name] ?? [],
    after: translated[name] ?? [],
    renames: renames[name],
  });
  const guide = { ...context, merged: { before, after }, sides: { ours: side("ours"), theirs: side("theirs") } };
  const own = sides.fork ? withoutMisappliedChanges(whole, file, context.events) : whole;
  return outlineText(withHighestId(follow(own, guide)));
}

/**
 * Git's markers follow lines, so an entry or field that both sides have may stand on one side of them only. It is left
 * out of the base, or it would read as deleted by the other.
 */
function baseOfReadings({ base = [], ours, theirs, current }: FileVersions): Outline {
  const [sides, readings] = [[ours, theirs].map(blocksByKey), current.map(blocksByKey)];
  const isMisplaced = (has: (blocks: Map<string, Block>) => boolean): boolean =>
    sides.every(has) && !readings.every(has);
  return base.flatMap((block) => {
    if (isMisplaced((blocks) => blocks.has(block.key))) return [];
    const parts = block.parts.filter(
      ([name]) => !isMisplaced((blocks) => partsByName(blocks.get(block.key)).has(name)),
    );
    return { ...block, parts };
  });
}

function translatedFile(file: FileVersions, version: Version, context: Context): Outline | undefined {
  const { workspace, sides, neighbours, renames, unfold } = context;
  const written = file[version];
  const outline = written && translate(written, renames[version], sides.inferred ? file.base : undefined);
  const of = file.role === "round" ? roundOf(file.path)?.of : undefined;
  if (!outline || of === undefined || of === "code") return outline;
  const path = posix.join(posix.dirname(file.path), `${of}.md`);
  const judged = neighbours.find((other) => other.path === path);
  const [before, after] = [sides.trees[version].get(path), judged && translatedFile(judged, version, context)];
  return before && after
    ? keepVerdict(outline, of, { before, after: unfold(path, outlineText(after)) }, workspace)
    : outline;
}
