const ID = /^([a-z][a-z0-9-]*?)[-_\u2010-\u2015\u2212]?(\d{1,9})$/i;
const CANONICAL = /^[A-Z]+-(?:0\d|[1-9]\d{1,8})$/;

export function formatId(prefix: string, number: number): string {
  return `${prefix}-${String(number).padStart(2, "0")}`;
}

/** `t-4`, `T4` and `T–004` are all `T-04`. Text that is no ID comes back as typed. */
export function normalizeId(typed: string): string {
  if (CANONICAL.test(typed)) return typed;
  const [, prefix, digits] = ID.exec(typed.trim()) ?? [];
  return prefix === undefined ? typed.trim() : formatId(prefix.toUpperCase(), Number(digits));
}

export function prefixOf(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf("-")));
}

export function numberOf(id: string): number {
  return Number(id.slice(id.lastIndexOf("-") + 1));
}

const FILLER = /^(?:|[-*+&\u2013\u2014]|and|none|n\/a)$/i;

/** The IDs in a field, however they were separated. Remarks in brackets and words such as "none" are passed over. */
export function parseIdList(value: string): string[] {
  if (CANONICAL.test(value)) return [value];
  const simple = value.split(", ");
  if (simple.every(isCanonical)) return distinct(simple);
  const words = value.replace(/<!--[^>]{0,500}-->|\([^()]*\)/g, " ").split(/[\s,;`*[\]]+|\.(?=\s|$)/);
  return distinct(words.filter((word) => !FILLER.test(word)).map(normalizeId));
}

const isCanonical = (id: string): boolean => CANONICAL.test(id);
const isFirst = (id: string, index: number, ids: readonly string[]): boolean => ids.indexOf(id) === index;

/** Most lists are short and repeat nothing, and a set for each would cost more than the list. */
function distinct(ids: string[]): string[] {
  return ids.length <= 8 && ids.every(isFirst) ? ids : Array.from(new Set(ids));
}

/** For messages: the first few of a long list, and a count of the rest. */
export function summarizeIds(ids: readonly string[], most = 10): string {
  return ids.length > most ? `${ids.slice(0, most).join(", ")} and ${ids.length - most} more` : ids.join(", ");
}
