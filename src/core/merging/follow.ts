// Brings a file that a person may have worked on into the final numbering, and changes nothing else of theirs.
import { hasMarkers, isMarker, linesOf } from "./conflicts.ts";
import { sameText } from "./merge-rules.ts";
import { blocksByKey, mapParts, type Outline, partsByName } from "./outline.ts";
import { referencesIn, replaceReferences } from "./references.ts";
import { SIDES, type Side } from "./sides.ts";
import type { Renames } from "./translate.ts";

/** A file in the numbering that it was written in, and in the final one. */
export interface Translated {
  readonly before: Outline;
  readonly after: Outline;
}

export interface Guide {
  readonly merged: Translated;
  readonly sides: Readonly<Record<Side, Translated & { readonly renames: Renames }>>;
  /** IDs that may still be in either side's numbering in lines that neither side wrote. */
  readonly unsettled: ReadonlySet<string>;
  /** Told of each line that is left as it is although it cites an ID that had two meanings. */
  readonly doubt: (line: string, id: string) => void;
}

interface SidePart {
  readonly before: string;
  readonly after: string;
  readonly renames: Renames;
}

export function follow(current: Outline, guide: Guide): Outline {
  const index = ({ before, after }: Translated): ((key: string, name: string) => [string, string]) => {
    const [a, b] = [blocksByKey(before), blocksByKey(after)];
    return (key, name) => [partsByName(a.get(key)).get(name) ?? "", partsByName(b.get(key)).get(name) ?? ""];
  };
  const merged = index(guide.merged);
  const sides = SIDES.map((side) => ({ find: index(guide.sides[side]), renames: guide.sides[side].renames }));
  const settled = blocksByKey(guide.merged.after);

  return current.map((block) => {
    if (Bun.deepEquals(block.parts, settled.get(block.key)?.parts)) return block;
    return mapParts(block, (name, text) => {
      const [plain, wanted] = merged(block.key, name);
      if (sameText(text, wanted)) return text;
      const versions = sides.map(({ find, renames }) => {
        const [before, after] = find(block.key, name);
        return { before, after, renames };
      });
      const isMechanical = sameText(text, plain) || keptBoth(text, versions);
      if (isMechanical && wanted !== "" && !hasMarkers(wanted)) return wanted;
      const known = new Set(hasMarkers(wanted) && !hasMarkers(text) ? [] : linesOf(wanted));
      return linesOf(text)
        .map((line) => (known.has(line) || isMarker(line) ? line : followLine(name, line, versions, guide)))
        .join("");
    });
  });
}

/** Both sides' versions of one line, one after the other. */
function keptBoth(text: string, versions: readonly SidePart[]): boolean {
  const [ours = "", theirs = ""] = versions.map(({ before }) => before.trim());
  const kept = text.trim().replace(/\n+/g, "\n");
  return kept === `${ours}\n${theirs}` || kept === `${theirs}\n${ours}`;
}

function followLine(name: string, line: string, versions: readonly SidePart[], guide: Guide): string {
  const readings = new Set(
    versions.flatMap(({ before, after }) => linesOf(after)[linesOf(before).indexOf(line)] ?? []),
  );
  const [reading] = readings;
  if (reading !== undefined && readings.size === 1) return reading;
  if (readings.size === 0 && versions.some(({ after }) => linesOf(after).includes(line))) return line;
  return replaceReferences(name, line, (id) => {
    if (!guide.unsettled.has(id)) return undefined;
    const citing = versions.filter(({ before }) => referencesIn(name, before).has(id));
    const meanings = new Set(citing.map(({ renames }) => renames.get(id)));
    if (meanings.size !== 1) guide.doubt(line, id);
    return meanings.size === 1 ? [...meanings][0] : undefined;
  });
}
