import { Option } from "clipanion";
import { callDaemon } from "../../../core/pool/client/call.ts";
import { isSlotState } from "../../../core/pool/wire.ts";
import type { Report } from "../../command.ts";
import { DaemonCommand } from "../../pool/daemon-command.ts";

export default class ConsoleDetach extends DaemonCommand {
  static override usage = DaemonCommand.Usage({
    category: "Agents",
    description: "Take your agent out of a console slot, once any lease of it has ended",
    examples: [["Have it to yourself again", "$0 console detach desk"]],
  });

  slot = Option.String({ name: "slot" });

  async report(): Promise<Report> {
    const { slot, state } = await callDaemon(this.daemon(), "console", isSlotState, { body: { slot: this.slot } });
    return {
      json: { slot, state },
      text: `${slot} is ${state}${state === "draining" ? ", until its lease ends" : ""}.`,
    };
  }
}
