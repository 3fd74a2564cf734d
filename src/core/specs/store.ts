import { normalizeId } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { listFolder, readText } from "../workspace/files.ts";
import { fromRoot, type Workspace } from "../workspace/workspace.ts";
import { type Area, isLivingSpec, type LivingRequirement, parseArea } from "./area.ts";
import { areaFor, areaOfId } from "./area-name.ts";
import { specsFolder } from "./presence.ts";

/** A markdown file in the folder, which may be a living spec or someone else's. */
export interface AreaFile {
  readonly name: string;
  readonly path: string;
  readonly label: string;
}

export function areaFiles(workspace: Workspace): AreaFile[] {
  const folder = specsFolder(workspace);
  const prefix = fromRoot(workspace, folder);
  return listFolder(folder)
    .flatMap((item) => (!item.isDirectory() && /\.md$/i.test(item.name) ? item.name : []))
    .sort()
    .map((file) => ({
      name: file.slice(0, -".md".length).toLowerCase(),
      path: `${folder}/${file}`,
      label: prefix === "" ? file : `${prefix}/${file}`,
    }));
}

/** Null if the file is not ours, or if `wanted` turns its text down. */
export function readAreaFile({ name, path, label }: AreaFile, wanted?: (text: string) => boolean): Area | null {
  const text = readText(path, label);
  return text !== null && isLivingSpec(text) && (wanted?.(text) ?? true) ? parseArea(text, label, name) : null;
}

export interface Areas {
  readonly areas: readonly Area[];
  readonly broken: readonly SpecfloError[];
}

/** One file that cannot be read does not hide the others. `wanted` saves parsing those that cannot matter. */
export function readAreas(workspace: Workspace, wanted?: (text: string) => boolean): Areas {
  const read = areaFiles(workspace).flatMap((file) => attempt(() => readAreaFile(file, wanted)) ?? []);
  return {
    areas: read.filter((item): item is Area => !(item instanceof SpecfloError)),
    broken: read.filter((item) => item instanceof SpecfloError),
  };
}

export function activeIn({ requirements }: Area): LivingRequirement[] {
  return requirements.filter(({ removed }) => removed === null);
}

/** For a gate, which must not pass on a part of them. */
export function livingRequirements(workspace: Workspace): LivingRequirement[] {
  const { areas, broken } = readAreas(workspace);
  if (broken[0]) throw broken[0];
  return areas.flatMap(activeIn);
}

export function readArea(workspace: Workspace, name: string): Area | null {
  const file = areaFiles(workspace).find((candidate) => candidate.name === name);
  return file ? readAreaFile(file) : null;
}

export function findInArea(area: Area | null, typed: string): LivingRequirement {
  const id = normalizeId(typed);
  const found = area?.requirements.find((requirement) => requirement.id === id);
  if (found?.removed)
    throw new SpecfloError("removed", `${id} was ${firstLine(found.removed)}. Add a new one instead.`);
  if (found) return found;
  throw new SpecfloError(
    "not-found",
    `There is no living requirement ${firstLine(id, 80)}. \`specflo spec find TEXT\` looks for one.`,
  );
}

export function findLiving(workspace: Workspace, typed: string): LivingRequirement {
  return findInArea(readArea(workspace, areaOfId(typed) ?? ""), typed);
}

export function requireArea(workspace: Workspace, typed: string): Area {
  const name = typed.toLowerCase().replace(/\.md$/, "");
  const area = readArea(workspace, name) ?? readArea(workspace, areaFor(name));
  if (area) return area;
  throw new SpecfloError(
    "not-found",
    `There is no area or living ID ${firstLine(typed, 80)}. See \`specflo spec list\`.`,
  );
}

/** The area that holds the ID `typed`, or null if it is no ID or is an area's own name, as `oauth2` may be. */
export function areaHolding(workspace: Workspace, typed: string): Area | null {
  return readArea(workspace, typed.toLowerCase()) ? null : readArea(workspace, areaOfId(typed) ?? "");
}
