import * as t from "typanion";
import { MAX_ARTIFACT_BYTES } from "../documents/limits.ts";
import { unreadable } from "../errors.ts";
import type { ContractSet } from "./load.ts";
import type { Violation } from "./model.ts";
import type { Tree } from "./tree.ts";

export type BaselineEntry = Pick<Violation, "rule" | "file" | "fingerprint">;

export interface Baseline {
  /** The rules that it has been taken for. None of them ever gains an entry. */
  readonly rules: readonly string[];
  readonly entries: readonly BaselineEntry[];
}

export function baselineFile({ folder }: ContractSet): string {
  return folder === "" ? "baseline.json" : `${folder}/baseline.json`;
}

export function readBaseline(set: ContractSet): Baseline {
  return parseBaseline(set.source.text(baselineFile(set), MAX_ARTIFACT_BYTES), baselineFile(set));
}

export function parseBaseline(text: string | null, file: string): Baseline {
  if (text === null) return { rules: [], entries: [] };
  const isEntry = t.isTuple([t.isString(), t.isString(), t.isString()]);
  const isStored = t.isPartial({ rules: t.isArray(t.isString()), violations: t.isArray(isEntry) });
  try {
    const { rules, violations } = t.as(JSON.parse(text.trim()), isStored, { throw: true });
    return { rules, entries: violations.map(([rule, file, fingerprint]) => ({ rule, file, fingerprint })) };
  } catch {
    throw unreadable(file, null, "it is not a baseline. Restore it from git, or settle its conflict.");
  }
}

/** One violation a line, sorted, so that two branches that each fix some will merge. */
export function baselineText({ rules, entries }: Baseline): string {
  const list = (items: readonly unknown[]): string =>
    `[${items.map((item) => `\n    ${JSON.stringify(item)}`).sort()}\n  ]`;
  const rows = entries.map(({ rule, file, fingerprint }) => [rule, file, fingerprint]);
  return `{\n  "rules": ${list(rules)},\n  "violations": ${list(rows)}\n}\n`;
}

export interface Split<Item> {
  readonly known: Item[];
  readonly fresh: Item[];
  /** How many entries nothing matched. */
  readonly unused: number;
}

/** Each entry excuses one violation: in its own file, or anywhere once that file has gone, as after a rename. */
export function splitByBaseline<Item extends BaselineEntry>(
  items: readonly Item[],
  entries: readonly BaselineEntry[],
  tree: Tree,
): Split<Item> {
  const present = new Map<string, boolean>();
  const keyOf = ({ rule, fingerprint }: BaselineEntry, file: string): string => `${rule}\0${fingerprint}\0${file}`;
  const stock = Map.groupBy(entries, (entry) =>
    keyOf(entry, present.getOrInsertComputed(entry.file, tree.has) ? entry.file : ""),
  );
  const known: Item[] = [];
  const fresh: Item[] = [];
  for (const item of items) {
    const entry = stock.get(keyOf(item, item.file))?.pop() ?? stock.get(keyOf(item, ""))?.pop();
    (entry ? known : fresh).push(item);
  }
  return { known, fresh, unused: entries.length - known.length };
}
