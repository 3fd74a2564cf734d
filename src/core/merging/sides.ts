import { posix } from "node:path";
import type { LedgerEvent } from "../ledger/events.ts";
import { applyRenumbering, LEDGER_FILE, parseEvents } from "../ledger/ledger.ts";
import type { Role, Tree } from "./layout.ts";
import type { Outline } from "./outline.ts";

export const SIDES = ["ours", "theirs"] as const;
export type Side = (typeof SIDES)[number];
export type Version = Side | "base";
export type Versions<Value> = Readonly<Record<Version, Value>>;

export const otherSide = (side: Side): Side => (side === "ours" ? "theirs" : "ours");

export function eachVersion<Value>(make: (version: Version) => Value): Versions<Value> {
  return { base: make("base"), ours: make("ours"), theirs: make("theirs") };
}

export function asVersions<Value>(values: readonly Value[], absent: Value): Versions<Value> {
  const [base = absent, ours = absent, theirs = absent] = values;
  return { base, ours, theirs };
}

/** What was merged. */
export interface Sides {
  readonly trees: Versions<Tree>;
  /** The base's files where the branches parted, if ours does not descend from the base. */
  readonly fork: Tree | undefined;
  readonly commits: Readonly<Partial<Record<Side, string>>>;
  /** The side whose new entries keep their numbers. */
  readonly keeper: Side;
  /** Their commits are not to be had: `theirs` is the result, and what it adds to `ours` is taken as theirs. */
  readonly inferred: boolean;
  /** The files that have changed since the result was committed. */
  readonly changedSince: ReadonlySet<string>;
}

/** One file in every version, with its entries keyed by lineage and given their final numbers. */
export type FileVersions = Readonly<Partial<Record<Version, Outline>>> & {
  readonly role: Role;
  /** Where it is to be. */
  readonly path: string;
  /** None if nobody has worked on it since git wrote it, and one for each side if it has conflict markers. */
  readonly current: readonly Outline[];
};

export const ledgerPath = (scope: string): string => posix.join(scope, LEDGER_FILE);

export const eventsIn = (tree: Tree, scope: string): LedgerEvent[] =>
  applyRenumbering(parseEvents(tree.get(ledgerPath(scope))?.split("\n") ?? []));
