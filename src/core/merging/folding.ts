// Most tasks of a long plan are the same in all three versions, and a merge need not read those.
import { eachVersion, type Versions } from "./sides.ts";

export interface Folded {
  readonly texts: Versions<string>;
  /** Puts the tasks back into a text that was merged from `texts`. */
  readonly unfold: (merged: string) => string;
}

const CUT = "\n### T-";
/** A heading, a fence or a comment bears on how the lines after it are read. */
const REACHES_ON = /\n[ \t]*[#`~<>]|-->/;
const MARK = "\uFFFF";

/** Where tasks follow each other unchanged in every version, one line stands in for all but the first and last. */
export function foldSharedTasks(texts: Versions<string>): Folded {
  if (Object.values(texts).some((text) => text.includes(MARK))) return { texts, unfold: (merged) => merged };
  const pieces = eachVersion((version) => texts[version].split(CUT));
  const runs = sharedRuns(pieces).filter(({ length }) => length > 2);
  const fold = (version: keyof Versions<string>): string => {
    const kept = [...pieces[version]] as (string | null)[];
    for (const [index, { [version]: start, length }] of runs.entries()) {
      kept[start] += `\n${MARK}${index}${MARK}`;
      kept.fill(null, start + 1, start + length - 1);
    }
    return kept.filter((piece) => piece !== null).join(CUT);
  };
  const hidden = runs.map(({ base, length }) => CUT + pieces.base.slice(base + 1, base + length - 1).join(CUT));
  return {
    texts: eachVersion(fold),
    unfold: (merged) => merged.replace(/\n\uFFFF(\d+)\uFFFF/g, (_, index: string) => hidden[Number(index)] ?? ""),
  };
}

/** Where it starts in each version. */
type Run = Versions<number> & { length: number };

function sharedRuns({ base, ours, theirs }: Versions<readonly string[]>): Run[] {
  const places = (pieces: readonly string[]): Map<number, number> =>
    new Map(pieces.map((piece, index) => [index === 0 ? -1 : Number.parseInt(piece, 10), index]));
  const [inBase, inOurs, inTheirs] = [places(base), places(ours), places(theirs)];
  // An ID that a version has twice is for the merge to see.
  if (inBase.size < base.length || inOurs.size < ours.length || inTheirs.size < theirs.length) return [];
  const runs: Run[] = [];
  inBase.forEach((at, number) => {
    const [piece = "", a = 0, b = 0] = [base[at], inOurs.get(number), inTheirs.get(number)];
    if (at === 0 || piece !== ours[a] || piece !== theirs[b] || REACHES_ON.test(piece)) return;
    const run = runs.at(-1);
    if (run && run.base + run.length === at && run.ours + run.length === a && run.theirs + run.length === b)
      run.length++;
    else runs.push({ base: at, ours: a, theirs: b, length: 1 });
  });
  return runs;
}
