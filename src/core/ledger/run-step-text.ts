import { summarizeIds } from "../documents/ids.ts";
import { formatDuration } from "../workspace/duration.ts";
import type { FailureCause, FlagKind, RunStep } from "./run-events.ts";
import { formatCost } from "./run-history.ts";

export const FAILURES: Readonly<Record<FailureCause, string>> = {
  check: "a check failed",
  "no-change": "it changed nothing",
  conflict: "it conflicts with what landed meanwhile",
  contract: "it breaks a contract",
  harness: "the harness failed",
  commit: "git refused the commit",
};

export const FLAGS: Readonly<Record<FlagKind, string>> = {
  "already-green": "a check passed before the task was built",
  "tests-changed": "existing tests, test scripts or files that a check names were changed",
  "own-files-edited": "edits to specflo's own files were undone",
};

/** One step of a run in a line, less its task. */
export function describeRunStep({ step, detail }: RunStep): string {
  switch (step) {
    case "start":
      return `started with ${detail.jobs} job${detail.jobs === 1 ? "" : "s"} at autonomy ${detail.autonomy}`;
    case "agent-start":
      return `${detail.role} started${detail.harness === "command" ? "" : ` in ${detail.harness}`}${detail.attempt > 1 ? `, attempt ${detail.attempt}` : ""}`;
    case "agent-end": {
      const tokens = detail.input_tokens + detail.output_tokens;
      return [
        `${detail.role} ended after ${formatDuration(detail.duration_ms)}`,
        tokens > 0 && `${tokens} tokens`,
        typeof detail.cost_usd === "number" && formatCost(detail.cost_usd),
        detail.error,
      ]
        .filter(Boolean)
        .join(", ");
    }
    case "flag":
      return `${FLAGS[detail.kind]}: ${summarizeIds([detail.items].flat(), 5)}`;
    case "attempt-failed":
      return `attempt ${detail.attempt} failed: ${FAILURES[detail.cause]}`;
    case "set-aside":
      return `work set aside on ${detail.ref} (${detail.why})`;
    case "skip":
      return detail.why === "declined" ? "skipped, as asked" : "not built: it has no check to run";
    case "land":
      return `proven, and committed as ${String(detail.commit).slice(0, 7)}`;
    case "stop":
      return `${detail.reason}: ${detail.message}`;
    default:
      return step;
  }
}
