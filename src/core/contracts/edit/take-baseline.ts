import { join } from "node:path";
import { eolOf, withEol } from "../../documents/lines.ts";
import { SpecfloError } from "../../errors.ts";
import { readText } from "../../workspace/files.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { transact } from "../../workspace/writer.ts";
import { baselineFile, baselineText, readBaseline, splitByBaseline } from "../baseline.ts";
import { unstagedPaths } from "../changes.ts";
import { findingLine, firstLines, violationLine } from "../finding-lines.ts";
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
  const unstaged = new Set(unstagedPaths(workspace.root));
  return transact(workspace.root, () => {
    const before = readBaseline(set);
    const { known, fresh, unused } = splitByBaseline(scan.violations, before.entries, set.source);
    const { refused = [], added = [] } = Object.groupBy(
      fresh.filter((violation) => !isWaived(violation)),
      (violation) => (before.rules.includes(violation.rule) ? "refused" : "added"),
    );
    requireStaged(added.filter(({ file, contract }) => file !== contract && unstaged.has(file)));
    const rules = [...new Set([...before.rules, ...set.rules.map((rule) => rule.id)])];
    const path = join(workspace.root, file);
    const text = withEol(baselineText({ rules, entries: [...known, ...added] }), eolOf(readText(path) ?? ""));
    return {
      edits: [{ kind: "write", path, text }],
      result: { file, count: known.length + added.length, added: added.length, removed: unused, refused },
    };
  });
}

/** A short password can be guessed from the hash of its line, so no line is hashed that the repo will not hold anyway. */
function requireStaged(unstaged: readonly Violation[]): void {
  if (unstaged.length === 0) return;
  const advice = "A baseline takes only what git holds. Stage these files, or have git ignore any that hold a secret:";
  throw new SpecfloError("not-staged", [advice, ...firstLines(unstaged.map(violationLine))].join("\n"));
}
