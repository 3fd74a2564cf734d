// A review round is a whole file, so it is renumbered by being written under another name.
import { numberOf } from "../documents/ids.ts";
import { roundId } from "../ledger/ledger.ts";
import { isMarker, linesOf } from "./conflicts.ts";
import { ROUND_NUMBER } from "./items.ts";
import { roundOf } from "./layout.ts";
import type { Lineage } from "./lineages.ts";
import type { Outline } from "./outline.ts";
import { eachVersion, type FileVersions, type Sides } from "./sides.ts";

/** A file that two rounds want, and that holds no line but theirs. Both rounds are kept, so nothing in it is lost. */
export function isJumbledRound(path: string, text: string, { trees }: Sides, contested: ReadonlySet<string>): boolean {
  const round = roundOf(path);
  if (!round || !contested.has(roundId(round.of, round.number))) return false;
  const known = new Set(Object.values(trees).flatMap((tree) => linesOf(tree.get(path) ?? "")));
  return linesOf(text).every((line) => known.has(line) || isMarker(line) || line.trim() === "");
}

export interface RoundFiles {
  readonly files: FileVersions[];
  /** The names that rounds have left. Another round may take one. */
  readonly vacated: string[];
}

/** `worked` holds the readings of each file that a person may have worked on, and `untouched` names the others. */
export function roundFiles(
  lineages: readonly Lineage[],
  contested: ReadonlySet<string>,
  worked: ReadonlyMap<string, readonly Outline[]>,
  untouched: ReadonlySet<string>,
): RoundFiles {
  const result: RoundFiles = { files: [], vacated: [] };
  for (const lineage of lineages) {
    const { id, base, ours, theirs, current } = lineage;
    const item = ours ?? theirs;
    if (!item || item.block || (base && !(ours && theirs))) continue;
    if (!current && !contested.has(item.id) && !untouched.has(item.path)) continue;
    result.files.push({
      role: "round",
      path: item.path.replace(/\d+\.md$/, `${numberOf(id)}.md`),
      ...eachVersion((version) => lineage[version] && numbered(lineage[version].outline, id)),
      current: worked.get(current?.path ?? "")?.map((outline) => numbered(outline, id)) ?? [],
    });
    for (const old of current ? [current] : [ours, theirs]) {
      if (old && old.id !== id && (current || untouched.has(old.path))) result.vacated.push(old.path);
    }
  }
  return result;
}

function numbered(outline: Outline, id: string): Outline {
  const renumber = (text: string): string => text.replace(ROUND_NUMBER, (_, label: string) => label + numberOf(id));
  return outline.map((block) => ({ ...block, parts: block.parts.map(([name, text]) => [name, renumber(text)]) }));
}
