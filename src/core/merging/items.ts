import { type Entry, fieldValue } from "../documents/document.ts";
import { fingerprint } from "../documents/fingerprint.ts";
import { parseIdList } from "../documents/ids.ts";
import { roundId } from "../ledger/ledger.ts";
import { readTraced } from "../projects/entries.ts";
import { roundOf } from "./layout.ts";
import { type Block, type Outline, outlineText } from "./outline.ts";

/** One version of something that has a number: an entry or a review round. */
export interface Item {
  readonly id: string;
  readonly path: string;
  readonly outline: Outline;
  /** Absent for a round, which is a whole file. */
  readonly block?: Block;
  /** Its title and what it asks for. */
  readonly wording: string;
  /** The entries that it comes from. */
  readonly from: readonly string[];
  // These three leave out the numbers of IDs, so that they outlast a renumbering.
  readonly title: string;
  /** Empty for a decision. */
  readonly detail: string;
  readonly print: string;
}

export const ANY_ID = /\b([A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*)-\d+\b/g;
/** A round's own number, in its front matter and its heading. */
export const ROUND_NUMBER = /^(round:[ \t]*|# Review round )\d+/gim;

const masked = (text: string): string =>
  (text.includes("-") ? text.replace(ANY_ID, "$1") : text).replace(/\s{2,}|[^\S ]/g, " ");

type Facts = Pick<Item, "id" | "wording" | "from" | "title" | "detail"> & { readonly prints: Map<string, string> };

/** Versions share the entries that they have in common. */
const knownFacts = new WeakMap<Entry, Facts>();

function factsOf(entry: Entry): Facts {
  const { id, text, acceptance, checks, from: decisions } = readTraced(entry);
  const from = [...decisions, ...parseIdList(fieldValue(entry, "implements") ?? "")];
  const detail = [acceptance, fieldValue(entry, "exit") ?? "", ...checks].join("\0");
  return {
    id,
    wording: `${text}\0${detail}`,
    from,
    title: masked(text),
    detail: masked(detail.replace(/\0+$/, "")),
    prints: new Map(),
  };
}

/** The items of one scope's files. */
export function itemsOf(files: ReadonlyMap<string, Outline>): Item[] {
  const titles = new Map<string, string>();
  for (const outline of files.values()) for (const { entry } of outline) if (entry) titles.set(entry.id, entry.title);
  return [...files].flatMap(([path, outline]): Item[] => {
    const round = roundOf(path);
    if (round) {
      const wording = outlineText(outline).replace(ROUND_NUMBER, "$1");
      const title = masked(wording.replace(/^content:.*/m, ""));
      const id = roundId(round.of, round.number);
      return [{ id, path, outline, wording, from: [], title, detail: "", print: fingerprint(title) }];
    }
    return outline.flatMap((block) => {
      if (!block.entry) return [];
      const { id, wording, from, title, detail, prints } = knownFacts.getOrInsertComputed(block.entry, factsOf);
      const origin = from.map((cited) => `\0${titles.get(cited) ?? ""}`).join("");
      const print = prints.getOrInsertComputed(origin, () => fingerprint(masked(wording + origin)));
      return { id, path, outline, block, wording, from, title, detail, print };
    });
  });
}
