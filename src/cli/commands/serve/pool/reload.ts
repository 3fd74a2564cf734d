import { callDaemon } from "../../../../core/pool/client/call.ts";
import { isReloaded } from "../../../../core/pool/wire.ts";
import type { Report } from "../../../command.ts";
import { DaemonCommand } from "../../../pool/daemon-command.ts";

export default class ServePoolReload extends DaemonCommand {
  static override usage = DaemonCommand.Usage({
    category: "Agents",
    description: "Have the running daemon take up its changed configuration",
    examples: [
      ["On the daemon's machine", "$0 serve pool reload --root ~/pool"],
      ["From a checkout, with a developer's token", "$0 serve pool reload --remote home"],
    ],
  });

  async report(): Promise<Report> {
    const { pools, members, teams } = await callDaemon(this.daemon(), "reload", isReloaded, { body: {} });
    return {
      json: { counts: { pools, members, teams } },
      text: `Reloaded. Pools: ${pools}, members: ${members}, teams: ${teams}.`,
    };
  }
}
