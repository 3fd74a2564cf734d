import { formatId, numberOf, prefixOf } from "../documents/ids.ts";
import { roundId } from "../ledger/ledger.ts";
import { REVIEW_SUBJECTS, roundFile } from "../projects/reviews.ts";
import { roundOf } from "./layout.ts";
import { LINK_FIELDS } from "./merge-rules.ts";
import { COVERS, LITERAL, PROSE } from "./outline.ts";

/** Commands, paths and names are not prose: a test file that is named after a task keeps its name. */
const LITERAL_PARTS = new Set([LITERAL, "check", "files", "claim", "imported", "sha", "branch", "slug", "project"]);
/** These hold the version of a living requirement, which changes with the IDs in its text. */
const VERSION_PARTS = new Set(["base", "proven"]);

const PLAIN_ID = String.raw`[A-Z][A-Z\d-]{0,80}-\d{1,9}`;
/** Not part of a path or a longer name. `T-01/T-02` is two IDs, and `T-01/out` is a path. */
const START = String.raw`(?<![\w/-])(?!${PLAIN_ID}/(?!${PLAIN_ID}))`;
const PROJECT = String.raw`(?!${PLAIN_ID}/)([\p{L}\d][\p{L}\d-]{0,200}/)`;

/** A word of its own, perhaps after `project/`. */
const word = (id: string): RegExp =>
  new RegExp(String.raw`(?:${START}(?:${PROJECT})?|(?<=[A-Z]-\d+/))(?:${id})(?!\w|[-.][a-z\d])`, "gu");
const DASH = String.raw`[-\u2010-\u2015\u2212]`;
const IN_PROSE = word(String.raw`([A-Z][A-Z\d-]{0,80}?)${DASH}(\d{1,9})|review-(?:[a-z]+-)?\d+\.md`);
/** A field of IDs is read whatever its case and dashes. */
const IN_LINKS = word(String.raw`([A-Za-z][A-Za-z\d-]{0,80}?)(?:${DASH}|_)?(\d{1,9})`);
/** In a contract, `AUTH-001` is a rule and `AUTH-01` a requirement. */
const IN_CONTRACTS = word(String.raw`([A-Z][A-Z\d-]{0,80}?)-(0\d|[1-9]\d{1,8})`);

/** Replaces each ID that a part cites with what `rename` gives for it, if anything. */
export function replaceReferences(name: string, text: string, rename: (id: string) => string | undefined): string {
  if (LITERAL_PARTS.has(name)) return text;
  if (VERSION_PARTS.has(name)) return text.replace(/\b[0-9a-f]{8}\b/g, (version) => rename(version) ?? version);
  if (!/\d/.test(text)) return text;
  const pattern = name === COVERS ? IN_CONTRACTS : LINK_FIELDS.has(name) ? IN_LINKS : IN_PROSE;
  return text.replace(
    pattern,
    (typed: string, project: string | undefined, prefix: string | undefined, digits: string) => {
      if (prefix !== undefined)
        return rename((project ?? "") + formatId(prefix.toUpperCase(), Number(digits))) ?? typed;
      const round = project === undefined ? roundOf(typed) : null;
      const id = round && rename(roundId(round.of, round.number));
      return id ? displayId(id) : typed;
    },
  );
}

export function referencesIn(name: string, text: string): Set<string> {
  const ids = new Set<string>();
  replaceReferences(name, text, (id) => void ids.add(id));
  return ids;
}

/** A title, an acceptance or a scenario in the final numbering. */
export function renamedIn(text: string, renames: ReadonlyMap<string, string>): string {
  return replaceReferences(PROSE, text, (id) => renames.get(id));
}

/** People know a round by its file. */
export function displayId(id: string): string {
  const of = REVIEW_SUBJECTS.find((subject) => prefixOf(roundId(subject, 0)) === prefixOf(id));
  return of ? roundFile(of, numberOf(id)) : id;
}
