import { Option } from "clipanion";
import { normalizeId } from "../../core/documents/ids.ts";
import { eventCells } from "../../core/ledger/event-text.ts";
import { readLedger } from "../../core/ledger/ledger.ts";
import { columns } from "../columns.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Log extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Prove",
    description: "Read the project's ledger, oldest first",
    examples: [["The history of one task", "$0 log T-02"]],
  });

  id = Option.String({ required: false });

  report(): Report {
    const id = this.id === undefined ? null : normalizeId(this.id);
    const events = readLedger(this.project().dir).filter(({ ids }) => id === null || ids.includes(id));
    return { json: { events }, text: () => columns(events.map(eventCells)) || "Nothing is recorded yet." };
  }
}
