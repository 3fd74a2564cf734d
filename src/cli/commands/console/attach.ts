import { Option } from "clipanion";
import { agentPaths } from "../../../core/agents/paths.ts";
import { callDaemon } from "../../../core/pool/client/call.ts";
import { isSlotState } from "../../../core/pool/wire.ts";
import type { Report } from "../../command.ts";
import { DaemonCommand } from "../../pool/daemon-command.ts";

export default class ConsoleAttach extends DaemonCommand {
  static override usage = DaemonCommand.Usage({
    category: "Agents",
    description: "Lend a running rpc agent of yours to a console slot of the pool",
    examples: [["Let others lease the agent called mine", "$0 console attach desk mine"]],
  });

  slot = Option.String({ name: "slot" });
  agent = Option.String({ name: "agent" });

  async report(): Promise<Report> {
    const body = { slot: this.slot, agent: agentPaths(this.agent).name };
    const { state } = await callDaemon(this.daemon(), "console", isSlotState, { body });
    return {
      json: { ...body, state },
      text: `Attached ${body.agent} to ${body.slot}. Each lease of it clears its conversation.`,
    };
  }
}
