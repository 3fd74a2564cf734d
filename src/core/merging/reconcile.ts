import { posix } from "node:path";
import { attempt, SpecfloError } from "../errors.ts";
import type { RenumberingBody } from "../ledger/ledger.ts";
import { describeDoubt, type Issue, type Move, missingEntries, movesOf, overruledRounds } from "./findings.ts";
import { foldPlans, type View } from "./folding.ts";
import { byScope, type Layout, type Tree } from "./layout.ts";
import { outsideRenumberings, renumberingEvents } from "./ledger-renumbering.ts";
import { movedVersions } from "./living.ts";
import { mendFile } from "./mend-file.ts";
import { readScope, type Scope } from "./scope.ts";
import { eachVersion, SIDES, type Sides, type Version } from "./sides.ts";
import type { Renames } from "./translate.ts";

export interface Reconciled {
  /** The files that change. Null removes one. */
  readonly files: Map<string, string | null>;
  readonly events: Map<string, readonly RenumberingBody[]>;
  readonly moves: Move[];
  readonly issues: Issue[];
}

/** Decides what `current`, the outcome of merging `sides`, has to become for every link to mean what it meant there. */
export function reconcile(layout: Layout, sides: Sides, current: Tree, machineMade: ReadonlySet<string>): Reconciled {
  const read = (view: View): Reading => readScopes(layout, sides, view, machineMade);
  // What every version has can cite only what the base has, so it needs no reading unless something there moves.
  // An error is read again too, for the sake of its line number.
  const brief = read(foldPlans(layout, sides.trees, current));
  const isEnough = brief.issues.length === 0 && brief.scopes.every(({ renames }) => renames.base.size === 0);
  const { scopes, issues, unfold } = isEnough
    ? brief
    : read({ trees: sides.trees, current, unfold: (_, text) => text });

  // Where the sides are only a guess, the damage that is left says more than a version that cannot be read.
  const result: Reconciled = { files: new Map(), events: new Map(), moves: [], issues: sides.inferred ? [] : issues };
  const shared = eachVersion((version) => sharedRenames(scopes, version));
  const sharedUnsettled = scopes.flatMap((scope) => unsettledIds(scope).map((id) => fromOutside(scope, id)));
  for (const scope of scopes) {
    const context = {
      workspace: layout.workspace,
      sides,
      unfold,
      neighbours: scope.files,
      events: scope.events,
      renames: eachVersion((version) => new Map([...shared[version], ...scope.renames[version]])),
      unsettled: new Set([...sharedUnsettled, ...unsettledIds(scope)]),
    };
    const texts = new Map<string, string | null>(scope.vacated.map((path) => [path, null]));
    for (const file of scope.files) {
      const doubt = (near: string, id: string): void =>
        void result.issues.push({ path: file.path, near, message: describeDoubt(id, context.renames) });
      const text = mendFile(file, { ...context, doubt });
      if (text !== null) texts.set(file.path, unfold(file.path, text));
    }
    const changes = [...texts].filter(([path, text]) => text !== current.get(path));
    for (const [path, text] of changes) result.files.set(path, text);

    const events = scope.isProject ? renumberingEvents(scope, sides.commits, changes.length > 0) : [];
    if (events.length > 0) result.events.set(scope.name, events);
    if (events.length + changes.length === 0) continue;
    result.moves.push(...movesOf(scope));
    const mended = changes.flatMap(([, text]) => text ?? []);
    result.issues.push(...missingEntries(scope, mended), ...overruledRounds(scope));
  }
  if (result.events.size === 0) {
    const mended = scopes.filter(
      ({ isProject, files }) => isProject && files.some(({ path }) => result.files.has(path)),
    );
    const events = outsideRenumberings(shared, sides.commits);
    for (const { name } of events.length > 0 ? mended : []) result.events.set(name, events);
  }
  return result;
}

interface Reading extends Pick<View, "unfold"> {
  readonly scopes: Scope[];
  readonly issues: Issue[];
}

function readScopes(layout: Layout, sides: Sides, view: View, machineMade: ReadonlySet<string>): Reading {
  const trees = eachVersion((version) => byScope(layout, view.trees[version]));
  const issues: Issue[] = [];
  const scopes = [...byScope(layout, view.current)].flatMap(([name, files]) => {
    const own = eachVersion((version) => trees[version].get(name) ?? new Map());
    if (own.ours.size + own.theirs.size === 0) return [];
    const scope = attempt(() => readScope(layout, name, { ...sides, trees: own }, files, machineMade));
    if (!(scope instanceof SpecfloError)) return scope;
    issues.push({ path: name, message: `left as it is, since a version cannot be read: ${scope.message}` });
    return [];
  });
  return { scopes, issues, unfold: view.unfold };
}

/** A living ID is the same everywhere, and a project's entry is cited from elsewhere as `folder/REQ-01`. */
const fromOutside = ({ name, isProject }: Scope, id: string): string =>
  isProject ? `${posix.basename(name)}/${id}` : id;

function sharedRenames(scopes: readonly Scope[], version: Version): Renames {
  const ids = new Map(
    scopes.flatMap((scope) =>
      [...scope.renames[version]].map(([from, to]) => [fromOutside(scope, from), fromOutside(scope, to)]),
    ),
  );
  const living = scopes.flatMap(({ files }) => files.filter(({ role }) => role === "living"));
  return new Map([...ids, ...living.flatMap((file) => movedVersions(file[version] ?? [], ids))]);
}

/** The old IDs of what the files do not yet show under its new number. */
function unsettledIds({ lineages }: Scope): string[] {
  const moving = lineages.filter(({ id, current }) => current?.id !== id);
  return moving.flatMap((lineage) =>
    SIDES.flatMap((side) => lineage[side]?.id ?? []).filter((id) => id !== lineage.id),
  );
}
