import { summarizeIds } from "../documents/ids.ts";
import { attempt, SpecfloError } from "../errors.ts";
import { listProjects } from "../projects/catalog.ts";
import { ProjectFiles } from "../projects/project-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type LivingRequirement, versionOf } from "./area.ts";
import { checkTargets } from "./check-targets.ts";
import { CodeIndex } from "./code-index.ts";
import { outdatedBases } from "./conflicts.ts";
import { lastResults } from "./last-results.ts";
import { activeIn, readAreas } from "./store.ts";

export const DRIFT_KINDS = [
  "unreadable",
  "failing",
  "code-changed",
  "requirement-changed",
  "file-gone",
  "check-target-gone",
  "unproven",
  "no-check",
  "conflict",
  "not-archived",
] as const;

export type DriftKind = (typeof DRIFT_KINDS)[number];

export interface DriftFinding {
  readonly kind: DriftKind;
  /** A living ID or a project's slug; null for a file that cannot be read. */
  readonly id: string | null;
  readonly message: string;
}

/** Where the living specs and the code may have parted. It runs no check. `root` is the checkout that holds the code. */
export function findDrift(workspace: Workspace, root: string = workspace.root): DriftFinding[] {
  const { areas, broken } = readAreas(workspace);
  const code = new CodeIndex(workspace, root);
  const lastResultOf = lastResults(workspace.root);
  const goneTargets = new Map<string, string[]>();
  const goneFrom = (command: string): string[] =>
    goneTargets.getOrInsertComputed(command, () =>
      checkTargets(command, (path) => code.exists(path)).filter((path) => !code.exists(path)),
    );
  return [
    ...broken.map(({ message }): DriftFinding => ({ kind: "unreadable", id: null, message })),
    ...areas.flatMap(activeIn).flatMap((requirement) => driftOf(requirement, code, goneFrom, lastResultOf)),
    ...projectDrift(workspace),
  ];
}

function driftOf(
  living: LivingRequirement,
  code: CodeIndex,
  goneFrom: (command: string) => string[],
  lastResultOf: ReturnType<typeof lastResults>,
): DriftFinding[] {
  const { id, text, acceptance, scenarios, checks, files, proven } = living;
  const findings: DriftFinding[] = [];
  const add = (kind: DriftKind, message: string): unknown => findings.push({ kind, id, message });
  const last = lastResultOf(checks);
  if (last?.passed === false) add("failing", `a check failed when last run here, on ${last.at.slice(0, 10)}`);
  if (proven && proven.code !== code.hashOf(files)) {
    const what = files.length > 1 ? `some of ${summarizeIds(files, 3)}` : (files[0] ?? "its list of files");
    add("code-changed", `${what} changed since ${proven.date}`);
  } else if (proven && proven.version !== versionOf({ text, acceptance, scenarios, checks, files })) {
    add("requirement-changed", `it was edited since ${proven.date}, and its code was not`);
  }
  for (const file of files) if (code.matchesNothing(file)) add("file-gone", `nothing matches ${file}`);
  for (const path of new Set(checks.flatMap(goneFrom))) add("check-target-gone", `its check names ${path}`);
  if (checks.length === 0) add("no-check", text);
  else if (!proven) add("unproven", text);
  return findings;
}

function projectDrift(workspace: Workspace): DriftFinding[] {
  const { projects, broken } = listProjects(workspace);
  const findings = broken.map(
    ({ slug, error }): DriftFinding => ({ kind: "unreadable", id: slug, message: error.message }),
  );
  for (const { slug: id, status, completed } of projects) {
    const stale = attempt(() => outdatedBases(new ProjectFiles(workspace, id)));
    if (stale instanceof SpecfloError) findings.push({ kind: "unreadable", id, message: stale.message });
    else for (const message of stale) findings.push({ kind: "conflict", id, message });
    if (status === "complete") {
      findings.push({ kind: "not-archived", id, message: completed ? `complete since ${completed}` : "complete" });
    }
  }
  return findings;
}
