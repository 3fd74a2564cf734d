import { Option } from "clipanion";
import { agentError } from "../../../core/agents/failures.ts";
import { MAX_PROMPT_BYTES } from "../../../core/agents/protocol.ts";
import { timeoutFlag } from "../../../core/agents/timeout.ts";
import { readInput } from "../../../core/workspace/files.ts";
import { AgentCommand } from "../../agents/agent-command.ts";
import { answerNotes } from "../../agents/present.ts";
import type { Report } from "../../command.ts";
import { isTerminal, STDIN } from "../../output.ts";

export default class AgentPrompt extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Send an agent work, wait for the run to settle, and print its answer",
    examples: [
      ["Wait ten minutes at most", '$0 agent prompt builder "Fix the failing test" --timeout 600'],
      ["Redirect a run that is under way", '$0 agent prompt builder "Leave the lockfile alone" --steer --no-wait'],
      ["Send a long brief", "$0 agent prompt builder --file brief.md"],
    ],
  });

  text = Option.String({ name: "text", required: false });
  file = Option.String("--file", { description: "Read the prompt from this file; with no text or file, from stdin" });
  timeout = Option.String("--timeout", { description: "Exit 11 after this long; the run goes on" });
  noWait = Option.Boolean("--no-wait", false, { description: "Return once pi has accepted the prompt" });
  steer = Option.Boolean("--steer", false, { description: "If it is working, deliver this into the run" });
  followUp = Option.Boolean("--follow-up", false, { description: "If it is working, queue this behind the work" });

  async report(): Promise<Report> {
    if (this.steer && this.followUp) throw agentError("usage", "give --steer or --follow-up, not both.");
    const delivery = this.steer ? "steer" : this.followUp ? "followUp" : undefined;
    const timeout_ms = timeoutFlag(this.timeout);
    const client = await this.connect();
    const reply = await client.prompt({ message: await this.message(), delivery, timeout_ms, wait: !this.noWait });
    const later = `${reply.disposition}; \`specflo agent wait ${this.name}\` blocks until the run settles.`;
    return { json: { name: this.name, ...reply }, text: reply.text, notes: this.noWait ? [later] : answerNotes(reply) };
  }

  private message(): string | Promise<string> {
    const { text, file } = this;
    if (text !== undefined && file !== undefined) throw agentError("usage", "give the text or --file, not both.");
    if (text !== undefined && text !== "-") return text;
    if ((text ?? file) === undefined && isTerminal(STDIN)) {
      throw agentError("usage", "give the prompt as text, with --file, or on stdin.");
    }
    return readInput(file ?? "-", MAX_PROMPT_BYTES);
  }
}
