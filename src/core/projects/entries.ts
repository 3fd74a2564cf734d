import { type Entry, fieldValue } from "../documents/document.ts";
import { parseIdList } from "../documents/ids.ts";
import { decodeValue } from "../documents/values.ts";

/** What decisions, requirements and tasks share. */
export interface Traced {
  readonly id: string;
  readonly text: string;
  /** False once superseded or dropped. */
  readonly active: boolean;
  readonly supersededBy: string | null;
  /** The entries of the artifact before that this one comes from. */
  readonly from: readonly string[];
  /** For a decision, its rationale. */
  readonly acceptance: string;
  readonly checks: readonly string[];
  readonly entry: Entry;
}

const NONE: readonly string[] = [];
const SUPERSEDED = /superseded[ _-]*by\W*(\S*)/i;
/** What an absent rationale is written as. */
export const NO_RATIONALE = "—";

export function idsIn(entry: Entry, key: string): readonly string[] {
  const stored = entry.stored(key);
  return stored ? parseIdList(stored) : NONE;
}

/** People put commands in backticks, which a shell would run and then run the output of. */
export function checksOf(entry: Entry): readonly string[] {
  const stored = entry.allStored("check");
  return (stored.includes("") ? stored.filter(Boolean) : stored).map(readCheck);
}

const readCheck = (stored: string): string =>
  decodeValue(stored.startsWith("`") ? stored.replace(/^`([^`]+)`$/, "$1") : stored);

/** Null for an active entry, and "" for one that was superseded by nothing. */
export function successorOf(entry: Entry): string | null {
  const pointer = entry.stored("superseded by");
  if (!pointer && entry.holds("status", "active")) return null;
  const status = entry.stored("status") ?? "active";
  const named = pointer || (SUPERSEDED.exec(status)?.[1] ?? (/^\W*(?:superseded|dropped)/i.test(status) ? "" : null));
  return named === null ? null : (parseIdList(named).find((id) => id.startsWith(`${entry.prefix}-`)) ?? "");
}

export function readTraced(entry: Entry): Traced {
  const successor = successorOf(entry);
  const rationale = entry.stored("rationale");
  return {
    id: entry.id,
    text: entry.title,
    active: successor === null,
    supersededBy: successor || null,
    from: idsIn(entry, "derives from"),
    acceptance:
      fieldValue(entry, "acceptance") ?? (rationale && rationale !== NO_RATIONALE ? decodeValue(rationale) : ""),
    checks: entry.prefix === "D" ? NONE : checksOf(entry),
    entry,
  };
}
