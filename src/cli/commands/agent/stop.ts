import { Option } from "clipanion";
import { EXIT_DETACHED } from "../../../core/agents/failures.ts";
import { type StopResult, stopAgent, stopThrough } from "../../../core/agents/stop.ts";
import { parseTimeout } from "../../../core/agents/timeout.ts";
import { AgentCommand } from "../../agents/agent-command.ts";
import type { Report } from "../../command.ts";

const SENTENCES: Readonly<Record<StopResult, string>> = {
  stopped: "has stopped; its log is kept.",
  "already-stopped": "had stopped already.",
  detached: "is detached; its pi was started by hand and is still running.",
};

export default class AgentStop extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Stop an agent, or detach from a pi that was started by hand",
    examples: [["Abort any run, end pi and keep the log", "$0 agent stop builder"]],
  });

  timeout = Option.String("--timeout", "30", { description: "Exit 11 after this long (default: 30s)" });

  async report(): Promise<Report> {
    const timeoutMs = parseTimeout(this.timeout, "--timeout");
    const leased = await this.leased();
    const result = await (leased ? stopThrough(leased, timeoutMs) : stopAgent(this.agentPaths, timeoutMs));
    return {
      json: { name: this.name, outcome: result },
      text: `${this.name} ${SENTENCES[result]}`,
      exitCode: result === "detached" ? EXIT_DETACHED : 0,
    };
  }
}
