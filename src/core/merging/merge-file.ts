// Merges one file with no knowledge of the others, and so renumbers nothing.
import { attempt, SpecfloError } from "../errors.ts";
import { NOTES_BEGIN } from "../projects/project-index.ts";
import { linesOf, mergeLines, wholeConflict } from "./conflicts.ts";
import { foldSharedTasks } from "./folding.ts";
import { itemsOf } from "./items.ts";
import type { Role } from "./layout.ts";
import { contestedIds, hasMoved, traceLineages } from "./lineages.ts";
import { isConflicted, mergeOutlines } from "./merge-outlines.ts";
import { type Block, type Outline, outlineOf, outlineText } from "./outline.ts";
import { asVersions, eachVersion, type Versions } from "./sides.ts";

export interface MergedFile {
  readonly text: string;
  /** `collision`: both sides' entries are there, under one ID. `renumbered`: the sides do not use the same numbers. */
  readonly outcome: "merged" | "conflict" | "collision" | "renumbered";
}

/** The base of a file that both sides created is empty. */
export function mergeFile(role: Role, path: string, texts: Versions<string>): MergedFile {
  const { base, ours, theirs } = texts;
  const judged = (text: string): MergedFile => ({
    text,
    outcome: isConflicted(text, ours, theirs) ? "conflict" : "merged",
  });
  if (role === "checkpoint" || ours === theirs) return { text: ours, outcome: "merged" };
  if (role === "ledger") return { text: [...new Set(linesOf(ours + theirs))].join(""), outcome: "merged" };
  if (role === "index") return judged(mergeIndex(texts));
  // Two rounds of one name are most often two rounds, and the file alone cannot show otherwise.
  if (role === "round") return { text: wholeConflict(ours, theirs), outcome: "renumbered" };
  const folded = role === "plan" ? foldSharedTasks([base, ours, theirs]) : null;
  const shown = folded ? asVersions(folded.texts, "") : texts;
  const outlines = attempt(() => eachVersion((version) => outlineOf(role, shown[version], path)));
  if (outlines instanceof SpecfloError) return judged(mergeLines(base, ours, theirs));

  const { all, of } = traceLineages(
    eachVersion((version) => ({ items: itemsOf(new Map([[path, outlines[version]]])), renumberings: null })),
  );
  if (all.some(hasMoved)) return { text: wholeConflict(ours, theirs), outcome: "renumbered" };
  const keys = new Map<Block | undefined, string>();
  of.forEach(({ key }, { block }) => void keys.set(block, key));
  const keyed = (outline: Outline): Outline =>
    outline.map((block) => ({ ...block, key: keys.get(block) ?? block.key }));
  const text = outlineText(mergeOutlines(keyed(outlines.base), keyed(outlines.ours), keyed(outlines.theirs)));
  const merged = judged(folded?.unfold(text) ?? text);
  return merged.outcome === "merged" && contestedIds(all).size > 0 ? { ...merged, outcome: "collision" } : merged;
}

/** The table is derived, so any row will do until it is next written. Only the notes can conflict. */
function mergeIndex(texts: Versions<string>): string {
  if (!texts.ours.includes(NOTES_BEGIN) || !texts.theirs.includes(NOTES_BEGIN)) {
    return mergeLines(texts.base, texts.ours, texts.theirs);
  }
  const cut = eachVersion((version) => Math.max(0, texts[version].indexOf(NOTES_BEGIN)));
  const heads = eachVersion((version) => linesOf(texts[version].slice(0, cut[version])));
  const rows = eachVersion((version) => {
    const table = heads[version].filter((line) => line.startsWith("|")).slice(2);
    return new Map(table.map((row) => [row.split("|")[1]?.trim() ?? "", row]));
  });
  const slugs = [...new Set([...rows.ours.keys(), ...rows.theirs.keys()])].sort();
  const table = slugs.map(
    (slug) => (rows.ours.get(slug) === rows.base.get(slug) ? rows.theirs : rows.ours).get(slug) ?? "",
  );
  const first = heads.ours.findIndex((line) => line.startsWith("|")) + 2;
  const notes = eachVersion((version) => texts[version].slice(cut[version]));
  return (
    heads.ours.toSpliced(first, rows.ours.size, table.join("")).join("") +
    mergeLines(notes.base, notes.ours, notes.theirs)
  );
}
