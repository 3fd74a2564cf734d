// What can be mended in a file when git's history has nothing to say about it.
import { attempt, SpecfloError } from "../errors.ts";
import { hasMarkers, isMarker, linesOf, splitConflicts } from "./conflicts.ts";
import type { Move } from "./findings.ts";
import { isOutlined, type Role } from "./layout.ts";
import { highestIdsGiven, withHighestId } from "./living.ts";
import { mergeFile } from "./merge-file.ts";
import { mergePart } from "./merge-rules.ts";
import { freshIds } from "./numbering.ts";
import { type Block, blockText, outlineOf, outlineText, partsByName, repeatedSettings } from "./outline.ts";
import { referencesIn } from "./references.ts";

/** Merges the two sides of a file's conflict markers. A text that would keep some is left as it is. */
export function withoutMarkers(role: Role, path: string, text: string, base = ""): string {
  if (role === "ledger") return [...new Set(linesOf(text).filter((line) => !isMarker(line)))].join("");
  if (role === "contract" || !hasMarkers(text)) return text;
  const [ours, theirs] = splitConflicts(text);
  const merged = mergeFile(role, path, { base, ours, theirs });
  const isUsable = merged.outcome === "merged" || merged.outcome === "collision" || !isOutlined(role);
  return isUsable ? merged.text : text;
}

/** Settles a key such as `updated` or `active_project` of which both sides' lines were kept. */
export function withoutRepeatedSettings(role: Role, path: string, text: string): string {
  const outline = attempt(() => outlineOf(role, text, path));
  const [settings, ...rest] = outline instanceof SpecfloError ? [] : outline;
  if (!settings) return text;
  let { parts } = settings;
  for (const [key] of repeatedSettings(blockText(settings))) {
    const [first, second] = parts.filter(([name, line]) => name === key && !line.startsWith("#"));
    const value = mergePart(key, undefined, first?.[1], second?.[1]);
    if (!hasMarkers(value))
      parts = parts.flatMap((part) => (part === second ? [] : [part === first ? [key, value] : part]));
  }
  return outlineText([{ ...settings, parts }, ...rest]);
}

type Spare = Omit<Move, "scope">;

/** Drops an entry's exact copy, and renumbers the second of two entries with one ID if nothing in `citing` names it. */
export function withoutUncitedDuplicates(
  role: Role,
  path: string,
  text: string,
  citing: readonly string[],
): { text: string; moves: Spare[] } {
  const outline = attempt(() => outlineOf(role, text, path));
  if (outline instanceof SpecfloError) return { text, moves: [] };
  const withoutHeadings = (other: string): string => other.replace(/^#+ *\S+/gm, "");
  const cited = referencesIn("status", citing.map(withoutHeadings).join("\n"));
  const ids = outline.flatMap(({ entry }) => entry?.id ?? []);
  const fresh = freshIds([...cited, ...ids, ...highestIdsGiven(ids.map((id) => ({ id, outline })))]);
  const firsts = new Map<string, Block>();
  const moves: Spare[] = [];
  const blocks = outline.flatMap((block) => {
    const first = block.entry && firsts.get(block.entry.id);
    if (block.entry && !first) firsts.set(block.entry.id, block);
    if (!block.entry || !first) return block;
    if (blockText(first) === blockText(block)) return [];
    // Two headings over one set of fields are a conflict of titles that was never settled.
    const isWhole = (half: Block): boolean => partsByName(half).size > 1;
    if (cited.has(block.entry.id) || !isWhole(first) || !isWhole(block)) return block;
    const label = fresh(block.entry.id);
    moves.push({ from: block.entry.id, to: label, title: block.entry.title });
    return { ...block, label };
  });
  return { text: outlineText(withHighestId(blocks)), moves };
}
