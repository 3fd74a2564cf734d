// Reads the versions of one project, or one living spec, and decides the number of everything in it.
import { posix } from "node:path";
import { normalizeId, numberOf } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { eventsOf, type LedgerEvent } from "../ledger/events.ts";
import { applyRenumbering, LEDGER_FILE, parseEvents, roundId } from "../ledger/ledger.ts";
import { hasMarkers, isMarker, linesOf, splitConflicts } from "./conflicts.ts";
import { itemsOf, ROUND_NUMBER } from "./items.ts";
import { isOutlined, type Layout, type Role, roundOf, type Tree } from "./layout.ts";
import {
  type Contents,
  contestedIds,
  eachVersion,
  type Lineage,
  recognize,
  type Side,
  traceLineages,
  type Version,
  type Versions,
} from "./lineages.ts";
import { assignNumbers, renames } from "./numbering.ts";
import { type Outline, outlineOf } from "./outline.ts";
import type { Renames } from "./translate.ts";

/** What was merged. */
export interface Sides {
  readonly trees: Versions<Tree>;
  readonly commits: Readonly<Partial<Record<Side, string>>>;
  /** The side whose new entries keep their numbers. */
  readonly keeper: Side;
  /** Their commits are not to be had: `theirs` is the result, and what it adds to `ours` is taken as theirs. */
  readonly inferred: boolean;
}

/** One file in every version, with its entries keyed by lineage and given their final numbers. */
export type FileVersions = Readonly<Partial<Record<Version, Outline>>> & {
  readonly role: Role;
  /** Where it is to be. */
  readonly path: string;
  /** None if nobody has worked on it since git wrote it, and one for each side if it has conflict markers. */
  readonly current: readonly Outline[];
};

export interface Scope {
  readonly name: string;
  readonly lineages: readonly Lineage[];
  readonly renames: Versions<Renames>;
  readonly events: Readonly<Record<Version | "current", readonly LedgerEvent[]>>;
  readonly files: readonly FileVersions[];
  /** The files of rounds, some of which may be written under another name. */
  readonly roundPaths: readonly string[];
}

export const ledgerPath = (scope: string): string => posix.join(scope, LEDGER_FILE);

export const eventsIn = (tree: Tree, scope: string): LedgerEvent[] =>
  applyRenumbering(parseEvents(tree.get(ledgerPath(scope))?.split("\n") ?? []));

/** The text for us and for them if it has conflict markers, and otherwise just itself. */
export function readings(role: Role, text: string, path: string): string[] {
  const isConflict = hasMarkers(text) && attempt(() => outlineOf(role, text, path)) instanceof SpecfloError;
  return isConflict ? splitConflicts(text) : [text];
}

/** Every tree holds the files of this scope only. `machineMade` are those of `current` that are as git wrote them. */
export function readScope(
  layout: Layout,
  name: string,
  sides: Sides,
  current: Tree,
  machineMade: ReadonlySet<string>,
): Scope {
  const roleOf = (path: string): Role => layout.placeOf(path)?.role ?? "living";
  const outlines = (tree: Tree, reading?: number): Map<string, Outline> =>
    new Map(
      [...tree].flatMap(([path, whole]) => {
        const role = roleOf(path);
        if (!isOutlined(role)) return [];
        const text = reading === undefined ? whole : readings(role, whole, path).at(reading);
        return [[path, outlineOf(role, text ?? whole, path)] as const];
      }),
    );
  const events = {
    ...eachVersion((version) => eventsIn(sides.trees[version], name)),
    current: eventsIn(current, name),
  };
  const contentsOf = (files: ReadonlyMap<string, Outline>, version: Version | "current"): Contents => ({
    items: itemsOf(files),
    renumberings: files.has(name) ? null : eventsOf(events[version], "renumber"),
  });

  const files = eachVersion((version) => outlines(sides.trees[version]));
  const contents = eachVersion((version) => contentsOf(files[version], version));
  const lineages = traceLineages(contents);
  const contested = contestedIds(lineages.all);
  const isUntouched = (path: string): boolean =>
    machineMade.has(path) || isJumbledRound(path, current, sides, contested);
  const worked = new Map([...current].filter(([path]) => !isUntouched(path)));
  const currentFiles = (worked.values().some(hasMarkers) ? [0, -1] : [0]).map((reading) => outlines(worked, reading));
  const currentContents = currentFiles.map((reading) => contentsOf(reading, "current"));
  for (const reading of currentContents) recognize(lineages, reading, sides.keeper);
  const everyItem = [...Object.values(contents), ...currentContents].flatMap(({ items }) => items);
  assignNumbers(
    lineages.all,
    sides.keeper,
    everyItem.map(({ id }) => id),
  );

  const lineageOfBlock = new Map([...lineages.of].map(([item, lineage]) => [item.block, lineage]));
  const numbered = (outline: Outline | undefined): Outline | undefined =>
    outline?.map((block) => {
      const lineage = block.label === undefined ? undefined : lineageOfBlock.get(block);
      if (!lineage) return block;
      return {
        ...block,
        key: lineage.key,
        label: normalizeId(block.label ?? "") === lineage.id ? block.label : lineage.id,
      };
    });
  const artifacts = [...current.keys()].flatMap((path): FileVersions[] => {
    const role = roleOf(path);
    if (!isOutlined(role) || role === "round") return [];
    const isSplit = readings(role, worked.get(path) ?? "", path).length > 1;
    const now = currentFiles.slice(0, isSplit ? 2 : 1).flatMap((reading) => [numbered(reading.get(path)) ?? []]);
    const versions = eachVersion((version) => numbered(files[version].get(path)));
    return [{ role, path, ...versions, current: worked.has(path) ? now : [] }];
  });

  const rounds = lineages.all.flatMap((lineage): FileVersions[] => {
    const item = lineage.ours ?? lineage.theirs;
    const isDeleted = lineage.base && !(lineage.ours && lineage.theirs);
    if (!item || item.block || isDeleted) return [];
    if (!lineage.current && !contested.has(item.id) && !machineMade.has(item.path)) return [];
    const path = item.path.replace(/\d+\.md$/, `${numberOf(lineage.id)}.md`);
    const at = lineage.current?.path ?? "";
    const now = currentFiles
      .slice(0, readings("round", worked.get(at) ?? "", at).length)
      .map((reading) => reading.get(at));
    const versions = eachVersion((version) => lineage[version] && asRound(lineage[version].outline, lineage.id));
    return [
      {
        role: "round",
        path,
        ...versions,
        current: now.flatMap((outline) => (outline ? [asRound(outline, lineage.id)] : [])),
      },
    ];
  });

  return {
    name,
    lineages: lineages.all,
    renames: eachVersion((version) => renames(lineages.all, version, sides.inferred)),
    events,
    files: [...artifacts, ...rounds],
    roundPaths: lineages.all.flatMap(({ id, ours, theirs, current: now }) =>
      (now ? [now] : [ours, theirs]).flatMap((item) =>
        item && !item.block && item.id !== id && (now || isUntouched(item.path)) ? item.path : [],
      ),
    ),
  };
}

/** A file that two rounds want, and that holds no line but theirs. Both rounds are kept, so nothing in it is lost. */
function isJumbledRound(path: string, current: Tree, { trees }: Sides, contested: ReadonlySet<string>): boolean {
  const round = roundOf(path);
  if (!round || !contested.has(roundId(round.of, round.number))) return false;
  const known = new Set(Object.values(trees).flatMap((tree) => linesOf(tree.get(path) ?? "")));
  return linesOf(current.get(path) ?? "").every((line) => known.has(line) || isMarker(line) || line.trim() === "");
}

function asRound(outline: Outline, id: string): Outline {
  const renumber = (text: string): string => text.replace(ROUND_NUMBER, (_, label: string) => label + numberOf(id));
  return outline.map((block) => ({ ...block, parts: block.parts.map(([name, text]) => [name, renumber(text)]) }));
}
