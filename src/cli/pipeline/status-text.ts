import { summarizeIds } from "../../core/documents/ids.ts";
import { firstLine } from "../../core/documents/values.ts";
import type { Status } from "../../core/workflow/status.ts";

export type StatusRow = [label: string, value: string];

function tally(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .flatMap(([word, count]) => (count > 0 ? `${count} ${word.replace("_", " ")}` : []))
    .join(", ");
}

/** Labels and values, in the order that scripts know them. */
export function statusRows(status: Status, dir: string, root: string | null): StatusRow[] {
  const { progress, proof, milestone, boundary, review, shelved_reason } = status;
  const standing =
    status.status === "active" ? "" : ` (${status.status}${shelved_reason ? `: ${firstLine(shelved_reason)}` : ""})`;
  const open = progress && tally({ ...progress.by_state, done: 0 });
  const rows: [string, string | null | undefined][] = [
    ["Project", `${firstLine(status.name)} (${status.active_project})`],
    ["Dir", dir],
    ["Phase", status.phase + standing],
    ["Tasks", progress && `${progress.done}/${progress.total} done${open ? ` (${open})` : ""}`],
    ["Proof", proof && tally(proof)],
    [
      "Milestone",
      milestone && `${milestone.id} ${firstLine(milestone.title)} (${milestone.done}/${milestone.total} done)`,
    ],
    ["Reached", boundary && `${boundary.id} ${firstLine(boundary.title)}`],
    ["Reviews", review && `${review.rounds}; round ${review.latest} is ${review.open ? "open" : review.verdict}`],
    [
      "Changed",
      status.changed_since_approval.length > 0 ? `${summarizeIds(status.changed_since_approval)} since approval` : null,
    ],
    ...status.living_conflicts.map((conflict): StatusRow => ["Warning", conflict]),
    ["Root", root],
    ["Next", status.next_step],
    ["Resume", "specflo checkpoint"],
  ];
  return rows.filter((row): row is StatusRow => Boolean(row[1]));
}

export function statusText(rows: readonly StatusRow[]): string {
  return rows.map(([label, value]) => `${`${label}:`.padEnd(8)} ${value}`).join("\n");
}
