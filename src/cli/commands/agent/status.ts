import { EXIT_UNREACHABLE } from "../../../core/agents/failures.ts";
import { type AgentView, inspectAgent, viewOf } from "../../../core/agents/local.ts";
import { agentPaths } from "../../../core/agents/paths.ts";
import { SpecfloError } from "../../../core/errors.ts";
import { splitHandle } from "../../../core/pool/client/own-agent.ts";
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
    const view = await this.view();
    const absent = view.state === "dead" || view.state === "unknown";
    return { json: view, text: agentRow(view).join("  "), exitCode: absent ? EXIT_UNREACHABLE : 0 };
  }

  private async view(): Promise<AgentView> {
    const paths = agentPaths(splitHandle(this.name).name);
    try {
      const leased = await this.leased();
      return leased ? viewOf(paths, await leased.status(LEASED_MS)) : await inspectAgent(paths);
    } catch (error) {
      const code = error instanceof SpecfloError && error.code;
      if (code !== "member-dead" && code !== "agent-unknown") throw error;
      return { ...viewOf(paths), state: code === "member-dead" ? "dead" : "unknown" };
    }
  }
}
