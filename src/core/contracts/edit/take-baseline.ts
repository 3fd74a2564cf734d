import { join } from "node:path";
import { eolOf, withEol } from "../../documents/lines.ts";
import { SpecfloError } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { transact } from "../../workspace/writer.ts";
import { baselineFile, baselineText, readBaseline, splitByBaseline } from "../baseline.ts";
import { findingLine, firstLines } from "../finding-lines.ts";
import { loadContracts, requireContracts } from "../load.ts";
import type { Violation } from "../model.ts";
import { findViolations } from "../violations.ts";
import { waiverTest } from "../waivers.ts";

export interface BaselineResult {
  readonly file: string;
  readonly count: number;
  readonly added: number;
  readonly removed: number;
  /** New violations of rules that the baseline already covers. */
  readonly refused: readonly Violation[];
}

/** Records the violations of rules that have no baseline yet. For the others it only drops what has been fixed. */
export async function takeBaseline(workspace: Workspace): Promise<BaselineResult> {
  const set = requireContracts(loadContracts(workspace));
  const scan = await findViolations(set, set.source, null);
  // A rule that did not run would look fixed, and its entries could never come back.
  const faults = [...set.contracts.flatMap((contract) => contract.faults), ...scan.faults];
  if (faults.length > 0) {
    const lines = firstLines(faults.map((fault) => findingLine(fault)));
    throw new SpecfloError("invalid-contract", ["Mend the contracts before taking a baseline.", ...lines].join("\n"));
  }
  const isWaived = waiverTest(set.contracts);
  const file = baselineFile(set);
  return transact(workspace.root, () => {
    const before = readBaseline(set);
    const { known, fresh, unused } = splitByBaseline(scan.violations, before.entries, set.source);
    const { refused = [], added = [] } = Object.groupBy(
      fresh.filter((violation) => !isWaived(violation)),
      (violation) => (before.rules.includes(violation.rule) ? "refused" : "added"),
    );
    const rules = [...new Set([...before.rules, ...set.rules.map((rule) => rule.id)])];
    const path = join(workspace.root, file);
    const text = withEol(baselineText({ rules, entries: [...known, ...added] }), eolOf(readText(path) ?? ""));
    return {
      edits: [{ kind: "write", path, text }],
      result: { file, count: known.length + added.length, added: added.length, removed: unused, refused },
    };
  });
}
