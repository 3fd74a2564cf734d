import { Option } from "clipanion";
import type { AgentClient } from "../../core/agents/client.ts";
import { connectAgent } from "../../core/agents/local.ts";
import { type AgentPaths, agentPaths } from "../../core/agents/paths.ts";
import { ReportCommand } from "../command.ts";
import { leasedClient } from "./leased-client.ts";

/** The agent verbs have their own exit codes, in which a usage error is 1. */
export abstract class AgentsCommand extends ReportCommand {
  static override usageExitCode = 1;
  static override errorLabel = "Error";
}

export const leaseTokenOption = (): string | undefined =>
  Option.String("--lease-token", { description: "A leased member's token, if this checkout has no file for it" });

/** A verb that is aimed at one agent. How that agent is found and reached is decided here alone. */
export abstract class AgentCommand extends AgentsCommand {
  name = Option.String({ name: "name" });
  leaseToken = leaseTokenOption();

  protected get agentPaths(): AgentPaths {
    return agentPaths(this.name);
  }

  protected leased(): Promise<AgentClient | null> {
    return leasedClient(this.name, this.context.cwd, this.leaseToken);
  }

  protected async connect(): Promise<AgentClient> {
    return (await this.leased()) ?? connectAgent(this.agentPaths);
  }
}
