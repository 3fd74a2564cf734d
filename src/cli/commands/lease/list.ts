import { listLeases } from "../../../core/pool/client/list.ts";
import { columns } from "../../columns.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { remoteOption } from "../../pool/daemon-command.ts";

export default class LeaseList extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Agents",
    description: "List the leases that this checkout holds",
    examples: [["See what is still to be given back", "$0 lease list"]],
  });

  remote = remoteOption();

  async report(): Promise<Report> {
    const leases = await listLeases(this.workspace().root, this.remote);
    const rows = leases.map(({ lease, agent, pool, state, last_activity, idle_limit, team_lease }) => [
      ...[lease, agent, pool, state, `last_activity=${last_activity}`, `idle_limit=${idle_limit}s`],
      team_lease ?? "",
    ]);
    return { json: leases, text: () => columns(rows) || "This checkout holds no lease." };
  }
}
