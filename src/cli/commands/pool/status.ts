import { callDaemon } from "../../../core/pool/client/call.ts";
import { isPoolStatus } from "../../../core/pool/wire.ts";
import type { Report } from "../../command.ts";
import { DaemonCommand } from "../../pool/daemon-command.ts";
import { poolStatusText } from "../../pool/status-text.ts";

export default class PoolStatus extends DaemonCommand {
  static override usage = DaemonCommand.Usage({
    category: "Agents",
    description: "Show a daemon's pools, members, accounts, leases and queue",
    examples: [["See what a request would wait for", "$0 pool status"]],
  });

  async report(): Promise<Report> {
    const status = await callDaemon(this.daemon(), "status", isPoolStatus);
    return { json: status, text: () => poolStatusText(status) };
  }
}
