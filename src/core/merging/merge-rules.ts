// How one field or key is merged when the two sides changed it differently.
import { ENTRY_KINDS } from "../projects/entry-kinds.ts";
import { NO_SUMMARY, PHASES } from "../projects/project.ts";
import { SUITE_APPROVAL_KEY } from "../proof/approval-marks.ts";
import { HIGHEST_KEY } from "../specs/area.ts";
import { mergeLines, type Settle } from "./conflicts.ts";
import { mergeOrder } from "./merge-order.ts";
import { PROSE } from "./outline.ts";

const FIELDS = Object.values(ENTRY_KINDS).flatMap(({ fields }) => fields);
const labelsOf = (...forms: string[]): string[] =>
  FIELDS.filter(({ form }) => forms.includes(form)).map(({ label }) => label.toLowerCase());

/** The fields whose IDs are read however they are typed. */
export const LINK_FIELDS: ReadonlySet<string> = new Set([
  ...labelsOf("id", "ids"),
  "superseded by",
  "status",
  "modifies",
  "removes",
]);

const later: Settle = (_, ours, theirs) => (ours.localeCompare(theirs, "en", { numeric: true }) > 0 ? ours : theirs);
const earlier: Settle = (_, ours, theirs) => (ours && ours < theirs ? ours : theirs || ours);
const bothAdded: Settle = (base, ours, theirs) => (base === "" ? ours + theirs : null);

const furtherPhase: Settle = (base, ours, theirs) => {
  const [from = 0, a = 0, b = 0] = [base, ours, theirs].map((text) => PHASES.findIndex((name) => text.includes(name)));
  return a < from || b < from ? null : a > b ? ours : theirs;
};

/** A one-line list. Two sides that put different things in the place of one item are in conflict. */
const listOf =
  (item: RegExp, separator: string): Settle =>
  (base, ours, theirs) => {
    const itemsOf = (line: string): string[] =>
      line
        .slice(line.indexOf(":") + 1)
        .split(/[\s,']+/)
        .filter(Boolean);
    const [old, a, b] = [itemsOf(base), itemsOf(ours), itemsOf(theirs)];
    const grew = (items: string[]): boolean => items.some((word) => !old.includes(word));
    const replacedTwice = old.some((word) => !a.includes(word) && !b.includes(word)) && grew(a) && grew(b);
    if (replacedTwice || ![...a, ...b].every((word) => item.test(word))) return null;
    const kept = mergeOrder(old, a, b).filter((word) => !old.includes(word) || (a.includes(word) && b.includes(word)));
    const line = ours || theirs;
    return kept.length === 0 ? "" : `${line.slice(0, line.indexOf(":"))}: ${kept.join(separator)}\n`;
  };

const whenBoth =
  (pattern: RegExp, settle: Settle): Settle =>
  (base, ours, theirs) => {
    const [a, b] = [pattern.exec(ours), pattern.exec(theirs)];
    return a && b && a[1] === b[1] ? settle(base, ours, theirs) : null;
  };

const phaseLine = whenBoth(/^_\(phase: \w+\)_\n$/, furtherPhase);
const completeBanner = whenBoth(/^> Complete \(.*\n$/, later);
const prints = listOf(/^[0-9a-f]{8}$/, " ");

const RULES = new Map<string, Settle>([
  ...labelsOf("ids").map((name) => [name, listOf(/^[A-Z][A-Z0-9-]*-\d+$/, ", ")] as const),
  ...[...labelsOf("lines", "items"), "note", "scenario", "from", "decision"].map((name) => [name, bothAdded] as const),
  ["approved", prints],
  [SUITE_APPROVAL_KEY, prints],
  ["claim", whenBoth(/^(.*) at \d{4}-\S+\n$/, later)],
  ["updated", later],
  ["proven", later],
  [HIGHEST_KEY, later],
  ["completed", whenBoth(/\d/, later)],
  ["created", earlier],
  ["phase", furtherPhase],
  ["active_project", (_, ours, theirs) => (/^\w/.test(ours) ? ours : theirs)],
  ["return_to", (_, ours) => ours],
  [PROSE, (...texts) => phaseLine(...texts) ?? completeBanner(...texts)],
]);

/** What a new file or entry starts with. It stands in for the base of one that both sides created. */
const INITIAL = new Set([
  ...Object.values(ENTRY_KINDS).flatMap(({ initial }) => initial.map(([label, value]) => `- ${label}: ${value}`)),
  ...["status: draft", "status: active", `summary: ${NO_SUMMARY}`, `summary: '${NO_SUMMARY}'`],
]);

export const sameText = (a = "", b = ""): boolean => a === b || a.trimEnd() === b.trimEnd();

/** An absent part is empty. What cannot be merged comes back between conflict markers. */
export function mergePart(name: string, base: string | undefined, ours = "", theirs = ""): string {
  const isInitial = (text: string): boolean => INITIAL.has(text.trim()) || text.startsWith(`# ${name}:`);
  const old = base ?? (ours && theirs ? [ours, theirs].find(isInitial) : undefined) ?? "";
  if (sameText(old, theirs) || sameText(ours, theirs)) return ours;
  if (sameText(old, ours)) return theirs;
  return mergeLines(old, ours, theirs, RULES.get(name));
}
