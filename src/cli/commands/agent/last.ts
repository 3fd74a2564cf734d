import { AgentCommand } from "../../agents/agent-command.ts";
import { answerNotes } from "../../agents/present.ts";
import type { Report } from "../../command.ts";

export default class AgentLast extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Print an agent's most recent final answer",
    examples: [["Collect the answer to a prompt that was not waited for", "$0 agent last builder"]],
  });

  async report(): Promise<Report> {
    const answer = await (await this.connect()).last();
    return { json: { name: this.name, ...answer }, text: answer.text, notes: answerNotes(answer) };
  }
}
