import { listAgents } from "../../../core/agents/local.ts";
import { AgentsCommand } from "../../agents/agent-command.ts";
import { agentRow } from "../../agents/present.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";

export default class AgentList extends AgentsCommand {
  static override usage = AgentsCommand.Usage({
    category: "Agents",
    description: "List every known agent, checked live",
    examples: [["See which agents can be prompted", "$0 agent list"]],
  });

  async report(): Promise<Report> {
    const views = await listAgents();
    return { json: views, text: () => columns(views.map(agentRow)) || "no agents" };
  }
}
