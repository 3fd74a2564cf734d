import { Option } from "clipanion";
import { auditTicket } from "../../core/contracts/audit/audit.ts";
import { readTicket } from "../../core/contracts/audit/ticket.ts";
import { journeysOf } from "../../core/contracts/journeys.ts";
import { loadContracts } from "../../core/contracts/load.ts";
import { citableIds } from "../../core/contracts/requirement-ids.ts";
import { columns } from "../columns.ts";
import type { Report } from "../command.ts";
import { ContractsCommand } from "../contracts/contracts-command.ts";
import { counted } from "../counted.ts";

export default class Audit extends ContractsCommand {
  static override usage = ContractsCommand.Usage({
    category: "Contracts",
    description: "Say what a ticket lacks before work starts on it; exit 1 if anything",
    examples: [
      ["A GitHub issue, read through gh", "$0 audit 42"],
      ["A draft", "$0 audit ticket.md"],
    ],
  });

  ticket = Option.String({ name: "NUMBER|FILE" });
  repo = Option.String("--repo", { description: "For an issue of another repository" });

  async report(): Promise<Report> {
    const workspace = this.workspace();
    const set = loadContracts(workspace);
    const gaps = auditTicket(await readTicket(this.context.cwd, this.ticket, this.repo), {
      requirements: citableIds(workspace, set),
      journeys: journeysOf(set),
      exists: (path) => set.source.has(path) || set.source.files().some((file) => file.endsWith(`/${path}`)),
    });
    const ok = gaps.length === 0;
    const rows = gaps.map(({ check, message }) => [check, message]);
    return {
      json: { ok, ticket: this.ticket, gaps: gaps.map(({ check: kind, message }) => ({ kind, message })) },
      text: ok
        ? `${this.ticket} lacks nothing.`
        : `${this.ticket} has ${counted(gaps.length, "gap")}:\n${columns(rows, "  ")}`,
      exitCode: ok ? 0 : 1,
    };
  }
}
