import { EXIT_UNREACHABLE } from "../../../core/agents/failures.ts";
import { inspectAgent, viewOf } from "../../../core/agents/local.ts";
import { agentPaths } from "../../../core/agents/paths.ts";
import { AgentCommand } from "../../agents/agent-command.ts";
import { agentRow } from "../../agents/present.ts";
import type { Report } from "../../command.ts";

/** A leased member may be a network away. */
const LEASED_MS = 10_000;

export default class AgentStatus extends AgentCommand {
  static override usage = AgentCommand.Usage({
    category: "Agents",
    description: "Show an agent's state, checked live",
    examples: [["With pids, tokens, cost and context use", "$0 agent status builder --json"]],
  });

  async report(): Promise<Report> {
    const leased = await this.leased();
    const view = leased
      ? viewOf(agentPaths(leased.name), await leased.status(LEASED_MS))
      : await inspectAgent(this.agentPaths);
    const absent = view.state === "dead" || view.state === "unknown";
    return { json: view, text: agentRow(view).join("  "), exitCode: absent ? EXIT_UNREACHABLE : 0 };
  }
}
