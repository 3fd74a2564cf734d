import * as t from "typanion";
import type { LedgerEvent } from "./events.ts";

type Test = (value: unknown) => boolean;

// Key by key, because `t.isPartial` and `t.isArray` build error paths that cost five times the parse of a line.
const keys = (tests: Readonly<Record<string, Test>>): ((value: Record<string, unknown>) => boolean) => {
  const pairs = Object.entries(tests);
  return (value) => pairs.every((pair) => pair[1](value[pair[0]]));
};
const listOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every((item) => test(item));

const text = t.isString();
const texts = listOf(text);
const COMMON = keys({ at: text, key: text, event: text, ids: (ids) => ids === undefined || texts(ids) });
const PARTICULAR = new Map<unknown, typeof COMMON>([
  ["check", keys({ command: text, exit_code: t.isNumber() })],
  ["waiver", keys({ checks: texts })],
  ["approval", keys({ checks: listOf(texts) })],
  ["phase", keys({ living: (ids) => ids === undefined || texts(ids) })],
  ["edit", keys({ fields: texts })],
  ["renumber", keys({ map: t.isRecord(text), keys: texts })],
  ["run", keys({ step: text, detail: t.isRecord(t.isUnknown()) })],
]);

/** Checks the keys that rules depend on. */
export function isEvent(value: unknown): value is LedgerEvent {
  if (typeof value !== "object" || value === null) return false;
  const event = value as Record<string, unknown>;
  return COMMON(event) && (PARTICULAR.get(event.event)?.(event) ?? true);
}
