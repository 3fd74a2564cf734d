import { fingerprint } from "../documents/fingerprint.ts";
import { scalarText } from "../documents/yaml-read.ts";
import { SUITE_ID } from "../ledger/events.ts";
import type { Traced } from "../projects/entries.ts";
import type { ProjectFiles } from "../projects/project-files.ts";
import { followSupersession } from "../projects/supersession.ts";

/** The key in project.md that holds a fingerprint for each approved `test_command`. */
export const SUITE_APPROVAL_KEY = "approved_test_command";

/** The `Approved` field: a fingerprint of the title and acceptance, then one for each check. */
export function approvalMark({ text, acceptance, checks }: Traced): string {
  let mark = fingerprint(`${text}\0${acceptance}`);
  for (const check of checks) mark += ` ${fingerprint(check)}`;
  return mark;
}

export function storedMark({ entry }: Traced): string | null {
  return entry.stored("approved")?.toLowerCase() || null;
}

export function approvedCheckPrints(item: Traced): string[] {
  return storedMark(item)?.split(/\s+/).slice(1) ?? [];
}

export function approvedSuitePrints(files: ProjectFiles): string[] {
  return scalarText(files.project.keys.get(SUITE_APPROVAL_KEY))?.split(/\s+/) ?? [];
}

export function isChanged(item: Traced): boolean {
  const stored = item.active ? storedMark(item) : null;
  if (stored === null || stored === approvalMark(item)) return false;
  const sorted = (mark: string): string => [...new Set(mark.split(/\s+/))].sort().join();
  return sorted(stored) !== sorted(approvalMark(item));
}

/** Entries, and `test_command`, whose marks show an approved check that no longer runs. Completion asks the ledger too. */
export function markedAsWeakened(files: ProjectFiles): string[] {
  const items = files.traced;
  const standing = followSupersession(files.finder());
  const lacks = (prints: readonly string[], checks: readonly string[]): boolean =>
    prints.some((print) => !checks.some((check) => fingerprint(check) === print));
  const ids = items.flatMap((item) =>
    lacks(approvedCheckPrints(item), standing(item.id)?.checks ?? []) ? item.id : [],
  );
  return lacks(approvedSuitePrints(files), [files.workspace.config.test_command ?? ""]) ? [...ids, SUITE_ID] : ids;
}

/** What differs from its approved form. It reads only markdown, so everyday commands can afford it. */
export function changedSinceApproval(files: ProjectFiles): string[] {
  const changed = files.traced.filter(isChanged).map(({ id }) => id);
  const suite = fingerprint(files.workspace.config.test_command ?? "");
  const suiteChanged =
    files.project.status !== "complete" && approvedSuitePrints(files).some((print) => print !== suite);
  return suiteChanged ? [...changed, SUITE_ID] : changed;
}
