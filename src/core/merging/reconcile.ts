import { posix } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import type { RenumberingBody } from "../ledger/ledger.ts";
import { follow, type Translated } from "./follow.ts";
import { byScope, type Layout, roundOf, type Tree } from "./layout.ts";
import { renumberingEvents } from "./ledger-renumbering.ts";
import { eachVersion, SIDES, type Side, type Version, type Versions } from "./lineages.ts";
import { mergeOutlines } from "./merge-outlines.ts";
import { type Outline, outlineText } from "./outline.ts";
import { displayId } from "./references.ts";
import { type FileVersions, readScope, type Scope, type Sides } from "./scope.ts";
import { rejoinTornEntries } from "./torn-entries.ts";
import { keepVerdict, type Renames, translate } from "./translate.ts";

export interface Move {
  readonly scope: string;
  readonly from: string;
  readonly to: string;
  readonly title: string;
}

/** Something that needs a person. */
export interface Issue {
  readonly path: string;
  /** The line that it is about, as it stands in the file. */
  readonly near?: string;
  readonly message: string;
}

export interface Reconciled {
  /** The files that change. Null removes one. */
  readonly files: Map<string, string | null>;
  readonly events: Map<string, readonly RenumberingBody[]>;
  readonly moves: Move[];
  readonly issues: Issue[];
}

/** Decides what `current`, the outcome of merging `sides`, has to become for every link to mean what it meant there. */
export function reconcile(layout: Layout, sides: Sides, current: Tree, machineMade: ReadonlySet<string>): Reconciled {
  const result: Reconciled = { files: new Map(), events: new Map(), moves: [], issues: [] };
  const trees = eachVersion((version) => byScope(layout, sides.trees[version]));
  const scopes = [...byScope(layout, current)].flatMap(([name, files]) => {
    const own = eachVersion((version) => trees[version].get(name) ?? new Map());
    if (own.ours.size + own.theirs.size === 0) return [];
    const scope = attempt(() => readScope(layout, name, { ...sides, trees: own }, files, machineMade));
    if (!(scope instanceof SpecfloError)) return scope;
    result.issues.push({
      path: name,
      message: `left as it is, because a version of it cannot be read: ${scope.message}`,
    });
    return [];
  });

  // The IDs of living specs are the same everywhere, and a project's are its own.
  const living = scopes.filter(({ name }) => layout.placeOf(name)?.role === "living");
  for (const scope of scopes) {
    const reach = [...living, scope];
    const renames = eachVersion((version) => new Map(reach.flatMap((other) => [...other.renames[version]])));
    const unsettled = new Set(reach.flatMap(movesOf).map(({ from }) => from));
    const before = result.files.size;
    for (const path of scope.roundPaths) result.files.set(path, null);
    for (const file of scope.files) {
      const doubt = (near: string, id: string): void =>
        void result.issues.push({ path: file.path, near, message: describeDoubt(id, renames) });
      const outline = mendFile(file, { layout, sides, scope, renames, unsettled, doubt });
      const text = outline && outlineText(outline);
      if (text === current.get(file.path)) result.files.delete(file.path);
      else if (text !== null) result.files.set(file.path, text);
    }

    const side = (name: Side) => ({ commit: sides.commits[name], events: scope.events[name], renames: renames[name] });
    const ledgers = { ours: side("ours"), theirs: side("theirs") };
    const events = renumberingEvents(scope.events.current, ledgers, scope.lineages, result.files.size > before);
    if (events.length > 0 && layout.placeOf(scope.name) === null) result.events.set(scope.name, events);
    if (events.length === 0 && result.files.size === before) continue;
    result.moves.push(
      ...movesOf(scope, true).map((move) => ({ ...move, from: displayId(move.from), to: displayId(move.to) })),
    );
    result.issues.push(...missingEntries(scope, machineMade));
  }
  return result;
}

/** The renumberings that the files do not show yet, or with `evenDone` all of them. */
function movesOf({ name, lineages }: Scope, evenDone: unknown = false): Move[] {
  return lineages.flatMap(({ id, current, ...versions }) => {
    const item = SIDES.map((side) => versions[side]).find((version) => version && version.id !== id);
    if (!item || (current?.id === id && evenDone !== true)) return [];
    return { scope: name, from: item.id, to: id, title: item.block?.entry?.title ?? "" };
  });
}

function missingEntries({ lineages, name }: Scope, machineMade: ReadonlySet<string>): Issue[] {
  return lineages.flatMap(({ id, base, ours, theirs, current }) => {
    const item = ours ?? theirs;
    if (base || current || !item?.block || item.id === id || machineMade.has(item.path)) return [];
    const message = `one branch's ${item.id} (${item.block.entry?.title}) is not in the file. What cited it now cites ${id}: add it under that ID, or remove those citations.`;
    return { path: item.path || name, message };
  });
}

function describeDoubt(id: string, renames: Versions<Renames>): string {
  const [ours, theirs] = SIDES.map((side) => displayId(renames[side].get(id) ?? id));
  return `cannot tell which ${displayId(id)} this line means: ours is now ${ours}, and theirs ${theirs}. Correct it if need be.`;
}

interface Context {
  readonly layout: Layout;
  readonly sides: Sides;
  readonly scope: Scope;
  readonly renames: Versions<Renames>;
  readonly unsettled: ReadonlySet<string>;
  readonly doubt: (line: string, id: string) => void;
}

/** Null for a file that neither side has. */
function mendFile(file: FileVersions, context: Context): Outline | null {
  const { sides, renames, unsettled, doubt } = context;
  const translated = eachVersion((version) => translatedFile(file, version, context));
  const merge = (pick: (version: Version) => Outline | undefined): Outline | undefined => {
    const [base, ours, theirs] = [pick("base"), pick("ours"), pick("theirs")];
    return ours && theirs ? mergeOutlines(base, ours, theirs, sides.keeper === "theirs") : (ours ?? theirs);
  };
  const after = merge((version) => translated[version]);
  const [now, theirReading] = file.current;
  if (!after || !now) return after ?? null;

  const before = merge((version) => file[version]) ?? [];
  const whole = theirReading
    ? mergeOutlines(file.base, now, theirReading, sides.keeper === "theirs")
    : rejoinTornEntries(now, before, [file.ours ?? [], file.theirs ?? []], file.base);
  const guide = (side: Side): Translated & { renames: Renames } => ({
    before: file[side] ?? [],
    after: translated[side] ?? [],
    renames: renames[side],
  });
  return follow(whole, {
    merged: { before, after },
    sides: { ours: guide("ours"), theirs: guide("theirs") },
    unsettled,
    doubt,
  });
}

function translatedFile(file: FileVersions, version: Version, context: Context): Outline | undefined {
  const { layout, sides, scope, renames } = context;
  const written = file[version];
  const outline = written && translate(written, renames[version], sides.inferred ? file.base : undefined);
  const of = roundOf(file.path)?.of;
  if (!outline || of === undefined || of === "code") return outline;
  const path = posix.join(scope.name, `${of}.md`);
  const judged = scope.files.find((other) => other.path === path);
  const after = judged && translatedFile(judged, version, context);
  const before = sides.trees[version].get(path);
  return after && before ? keepVerdict(outline, of, { before, after: outlineText(after) }, layout.workspace) : outline;
}
