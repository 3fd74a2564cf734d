import type { Workspace } from "../workspace/workspace.ts";
import { type LivingRequirement, type Statement, versionOf } from "./area.ts";
import { type LastResult, lastResults } from "./last-results.ts";
import { activeIn, readAreas } from "./store.ts";

export interface LivingShape extends Statement {
  readonly id: string;
  readonly area: string;
  readonly from: readonly string[];
  readonly decisions: readonly string[];
  readonly version: string;
  /** The date of its recorded proof. */
  readonly proven_on: string | null;
  /** Of the last run in this checkout, or else of the recorded proof. */
  readonly last_result: LastResult | null;
}

export function livingShapes({ root }: Workspace): (requirement: LivingRequirement) => LivingShape {
  const resultOf = lastResults(root);
  return ({ id, area, text, acceptance, scenarios, checks, files, from, decisions, proven }) => {
    const statement = { text, acceptance, scenarios, checks, files };
    const version = versionOf(statement);
    const recorded = checks.length > 0 && proven?.version === version ? { passed: true, at: proven.date } : null;
    const local = resultOf(checks);
    const last_result = local && (!recorded || local.at >= recorded.at) ? local : recorded;
    return { id, area, ...statement, from, decisions, version, proven_on: proven?.date ?? null, last_result };
  };
}

export interface LivingList {
  readonly areas: readonly { area: string; file: string; requirements: readonly LivingShape[] }[];
  readonly broken: readonly string[];
}

export function listLiving(workspace: Workspace): LivingList {
  const { areas, broken } = readAreas(workspace);
  const shape = livingShapes(workspace);
  return {
    areas: areas.map((area) => ({
      area: area.name,
      file: area.document.file,
      requirements: activeIn(area).map(shape),
    })),
    broken: broken.map(({ message }) => message),
  };
}
