import { summarizeIds } from "../documents/ids.ts";
import { firstLine } from "../documents/values.ts";
import { formatDuration } from "../workspace/duration.ts";
import type { LedgerEvent } from "./events.ts";
import type { RunStep } from "./run-events.ts";
import { describeRunStep } from "./run-step-text.ts";

function detailOf(event: LedgerEvent): string {
  switch (event.event) {
    case "check": {
      const result = event.timed_out
        ? "timed out"
        : event.exit_code === 0
          ? "passed"
          : `failed with exit ${event.exit_code}`;
      return `${result} in ${formatDuration(event.duration_ms)}: ${event.command}`;
    }
    case "transition":
      return [
        `${event.from} -> ${event.to}`,
        event.forced && "forced",
        event.proof,
        event.by && `by ${event.by}`,
        event.reason,
      ]
        .filter(Boolean)
        .join(", ");
    case "approval":
      return event.reason ?? `at the ${event.gate} gate`;
    case "waiver":
    case "drop":
      return event.reason;
    case "edit":
      return event.fields.join(", ");
    case "phase":
      return `${event.from} -> ${event.to}`;
    case "review":
      return `round ${event.round} of the ${event.of} opened`;
    case "verdict":
      return `round ${event.round} of the ${event.of}: ${event.verdict}${event.reason ? `, ${event.reason}` : ""}`;
    case "renumber":
      return Object.entries(event.map)
        .map((pair) => pair.join(" -> "))
        .join(", ");
    case "run":
      return describeRunStep(event as unknown as RunStep);
    default:
      return "";
  }
}

/** One line of `specflo log`, in cells. */
export function eventCells(event: LedgerEvent): string[] {
  return [event.at.replace(/\.\d+/, ""), event.event, summarizeIds(event.ids, 3), firstLine(String(detailOf(event)))];
}
