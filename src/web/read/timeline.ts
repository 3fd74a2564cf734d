import { eventCells } from "../../core/ledger/event-text.ts";
import type { LedgerEvent } from "../../core/ledger/events.ts";
import type { EventView } from "../model.ts";

const MOST_EVENTS = 2000;
const RUN_MARKS = new Map([
  ["land", "done"],
  ["attempt-failed", "failed"],
  ["flag", "flagged"],
]);

/** The newest events first, in the words of `specflo log`. */
export function eventViews(events: readonly LedgerEvent[]): EventView[] {
  return events
    .slice(-MOST_EVENTS)
    .reverse()
    .map((event) => {
      const text = (eventCells(event).at(-1) ?? "").replace(/^(\w+) -> /, "$1 → ");
      return { key: event.at + event.key, at: event.at, kind: event.event, mark: markOf(event), ids: event.ids, text };
    });
}

function markOf(event: LedgerEvent): string {
  if (event.event === "check") return event.exit_code === 0 ? "passed" : "failed";
  if (event.event === "run") return RUN_MARKS.get(event.step) ?? "run";
  if (event.event === "transition") return String(event.to);
  return event.event === "verdict" ? String(event.verdict) : event.event;
}
