import { AgentCommand } from "../../agents/agent-command.ts";
import type { Report } from "../../command.ts";

export default class AgentReset extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Clear an agent's context, keeping its process and flags",
    examples: [["Begin the next task afresh", "$0 agent reset builder"]],
  });

  async report(): Promise<Report> {
    await (await this.connect()).reset();
    return { json: { name: this.name, reset: true }, text: `Cleared the context of ${this.name}.` };
  }
}
