import { Option } from "clipanion";
import { timeoutFlag } from "../../../core/agents/timeout.ts";
import { AgentCommand } from "../../agents/agent-command.ts";
import type { Report } from "../../command.ts";

export default class AgentWait extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Block until an agent's run settles",
    examples: [["Wait five minutes at most", "$0 agent wait builder --timeout 300"]],
  });

  timeout = Option.String("--timeout", { description: "Exit 11 after this long; the run goes on" });

  async report(): Promise<Report> {
    const timeoutMs = timeoutFlag(this.timeout);
    await (await this.connect()).wait(timeoutMs);
    return { json: { name: this.name, settled: true }, text: "" };
  }
}
