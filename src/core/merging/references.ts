import { formatId, numberOf, prefixOf } from "../documents/ids.ts";
import { roundId } from "../ledger/ledger.ts";
import { roundFile } from "../projects/reviews.ts";
import { roundOf } from "./layout.ts";
import { LINK_FIELDS } from "./merge-rules.ts";

/** Commands and paths are not prose: a test file that is named after a task keeps its name. */
const LITERAL_FIELDS: ReadonlySet<string> = new Set(["check", "files", "claim", "sha", "branch", "slug", "project"]);

/** An ID that is a word of its own, and not part of a path or a longer name; or the file name of a round. */
const IN_PROSE =
  /(?<![\w-]|[^\d\s]\/)(?:([A-Z][A-Z0-9]*(?:-[A-Z0-9]+)*?)[-\u2010-\u2015\u2212](\d{1,9})|review-(?:[a-z]+-)?\d+\.md)(?!\w|[-.][a-z0-9])/g;
/** A field of IDs is read whatever its case and dashes. */
const IN_LINKS = /(?<![\w-])([a-z][a-z0-9-]*?)[-_\u2010-\u2015\u2212]?(\d{1,9})(?![\w-])/gi;

/** Replaces each ID that a part cites with what `rename` gives for it, if anything. */
export function replaceReferences(name: string, text: string, rename: (id: string) => string | undefined): string {
  if (LITERAL_FIELDS.has(name)) return text;
  const pattern = LINK_FIELDS.has(name) || name === "status" ? IN_LINKS : IN_PROSE;
  return text.replace(pattern, (typed: string, prefix: string | undefined, digits: string) => {
    if (prefix !== undefined) return rename(formatId(prefix.toUpperCase(), Number(digits))) ?? typed;
    const round = roundOf(typed);
    const id = round && rename(roundId(round.of, round.number));
    return id ? displayId(id) : typed;
  });
}

export function referencesIn(name: string, text: string): Set<string> {
  const ids = new Set<string>();
  replaceReferences(name, text, (id) => void ids.add(id));
  return ids;
}

/** People know a round by its file. */
export function displayId(id: string): string {
  const of = /^(spec|plan|code)-round$/.exec(prefixOf(id))?.[1];
  return of === "spec" || of === "plan" || of === "code" ? roundFile(of, numberOf(id)) : id;
}
