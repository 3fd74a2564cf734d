import { summarizeIds } from "../../core/documents/ids.ts";
import { firstLine } from "../../core/documents/values.ts";
import type { Outcome } from "../../core/proof/evidence.ts";
import { formatDuration } from "../../core/workspace/duration.ts";
import { fromRoot, type Workspace } from "../../core/workspace/workspace.ts";
import type { Invocation } from "../command.ts";

/** The output of only so many failures is shown, to keep within a small model's context. */
const FAILURES_SHOWN = 3;

export function resultLine({
  passed,
  timedOut,
  exitCode,
  durationMs,
  redThenGreen,
  command,
  ids,
  suiteIds,
}: Outcome): string {
  const how = [
    timedOut ? "timed out" : passed ? "" : `exit ${exitCode}`,
    formatDuration(durationMs),
    redThenGreen ? "red then green" : "",
  ];
  return `${passed ? "pass" : "FAIL"}  ${summarizeIds([...ids, ...suiteIds], 4)}  ${firstLine(command, 120)}  (${how.filter(Boolean).join(", ")})`;
}

/** A caller who pointed specflo at another checkout could not open a path from its root, and gets the whole one. */
export function failureLines(
  results: readonly Outcome[],
  workspace: Workspace,
  { directorySource }: Invocation,
): string[] {
  return results
    .filter(({ passed }) => !passed)
    .flatMap((result, index) => {
      const output = index < FAILURES_SHOWN && result.tail !== "" ? [result.tail.replace(/^/gm, "  | ")] : [];
      return [
        resultLine(result),
        ...output,
        `  Full log: ${directorySource ? result.log : fromRoot(workspace, result.log)}`,
      ];
    });
}
