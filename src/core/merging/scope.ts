// Reads the versions of one project, or one living spec, and decides the number of everything in it.
import { attempt, SpecfloError } from "../errors.ts";
import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import { hasMarkers, isDoubled, splitConflicts } from "./conflicts.ts";
import { itemsOf } from "./items.ts";
import { isOutlined, type Layout, type Role, type Tree } from "./layout.ts";
import { type Contents, contestedIds, type Lineage, type Lineages, recognize, traceLineages } from "./lineages.ts";
import { highestIdsGiven } from "./living.ts";
import { assignNumbers, renames } from "./numbering.ts";
import { type Block, documentOf, type KnownEntries, type Outline, outlineOf } from "./outline.ts";
import { isJumbledRound, roundFiles } from "./round-files.ts";
import { eachVersion, eventsIn, type FileVersions, type Sides, type Version, type Versions } from "./sides.ts";
import type { Renames } from "./translate.ts";

export interface Scope {
  readonly name: string;
  readonly isProject: boolean;
  readonly lineages: readonly Lineage[];
  readonly renames: Versions<Renames>;
  readonly events: Readonly<Record<Version | "current", readonly LedgerEvent[]>>;
  readonly files: readonly FileVersions[];
  readonly vacated: readonly string[];
  /** The files that hold no work of a person's, and are merged afresh. */
  readonly untouched: ReadonlySet<string>;
}

/** Every tree holds the files of this scope only. `machineMade` are those of `current` that are as git wrote them. */
export function readScope(
  layout: Layout,
  name: string,
  sides: Sides,
  current: Tree,
  machineMade: ReadonlySet<string>,
): Scope {
  const isProject = !current.has(name);
  const outlined = (tree: Tree): [string, string][] => [...tree].filter(([path]) => isOutlined(layout.roleOf(path)));
  const events = {
    ...eachVersion((version) => eventsIn(sides.trees[version], name)),
    current: eventsIn(current, name),
  };
  const contentsOf = (files: ReadonlyMap<string, Outline>, version: Version | "current"): Contents => ({
    items: itemsOf(files),
    renumberings: isProject ? eventsOf(events[version], "renumber") : null,
  });
  const known: KnownEntries = new Map();
  const files = eachVersion(
    (version) =>
      new Map(
        outlined(sides.trees[version]).map(([path, text]) => [path, outlineOf(layout.roleOf(path), text, path, known)]),
      ),
  );
  const contents = eachVersion((version) => contentsOf(files[version], version));
  const lineages = traceLineages(contents, sides.fork && unsharedIds(layout, contents.base, sides.fork, events.ours));
  const contested = contestedIds(lineages.all);

  const untouched = new Set<string>();
  const worked = new Map<string, Outline[]>();
  for (const [path, text] of outlined(current)) {
    const isJumbled =
      isJumbledRound(path, text, sides, contested) ||
      isDoubled(text, sides.trees.ours.get(path), sides.trees.theirs.get(path));
    if (machineMade.has(path) || isJumbled) untouched.add(path);
    else worked.set(path, readings(layout.roleOf(path), text, path));
  }
  const present = (worked.values().some(({ length }) => length > 1) ? [0, -1] : [0]).map((side) =>
    contentsOf(new Map([...worked].map(([path, outlines]) => [path, outlines.at(side) ?? []])), "current"),
  );
  for (const reading of present) recognize(lineages, reading, sides.keeper);
  const items = [...Object.values(contents), ...present].flatMap(({ items }) => items);
  assignNumbers(lineages.all, sides, [...items.map(({ id }) => id), ...highestIdsGiven(items)]);

  const numbered = numberer(lineages);
  const rounds = roundFiles(lineages.all, contested, worked, untouched);
  const others = outlined(current).flatMap(([path]): FileVersions[] => {
    const role = layout.roleOf(path);
    if (role === "round") return [];
    const versions = eachVersion((version) => files[version].get(path) && numbered(files[version].get(path) ?? []));
    return [{ role, path, ...versions, current: worked.get(path)?.map(numbered) ?? [] }];
  });
  return {
    name,
    isProject,
    lineages: lineages.all,
    renames: eachVersion((version) => renames(lineages.all, version, sides.inferred)),
    events,
    files: [...others, ...rounds.files],
    vacated: rounds.vacated,
    untouched,
  };
}

/**
 * The entries that a picked commit's branch added before it. What we have under such an ID is another entry, unless it
 * reads the same or our ledger says that it was edited.
 */
function unsharedIds({ roleOf }: Layout, base: Contents, fork: Tree, ourEvents: readonly LedgerEvent[]): Set<string> {
  const entries = base.items.filter(({ block }) => block);
  const paths = [...new Set(entries.map(({ path }) => path))];
  const shared = paths.flatMap((path) =>
    documentOf(roleOf(path), fork.get(path) ?? "", path).entries.map(({ id }) => id),
  );
  const reworded = eventsOf(ourEvents, "edit").flatMap(({ ids, fields }) => (fields.includes("text") ? ids : []));
  return new Set(entries.map(({ id }) => id)).difference(new Set([...shared, ...reworded]));
}

/** A file as it is for us and for them if it has conflict markers, and otherwise just as it is. */
function readings(role: Role, text: string, path: string): Outline[] {
  const outline = attempt(() => outlineOf(role, text, path));
  if (!(outline instanceof SpecfloError)) return [outline];
  if (!hasMarkers(text)) throw outline;
  return splitConflicts(text).map((side) => outlineOf(role, side, path));
}

function numberer({ of }: Lineages): (outline: Outline) => Outline {
  const lineages = new Map<Block | undefined, Lineage>();
  of.forEach((lineage, { block }) => void lineages.set(block, lineage));
  return (outline) =>
    outline.map((block) => {
      const { key, id } = lineages.get(block) ?? {};
      if (key === undefined) return block;
      return { ...block, key, label: block.entry?.id === id ? block.label : id };
    });
}
