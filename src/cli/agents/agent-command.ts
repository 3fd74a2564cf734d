import { Option } from "clipanion";
import type { AgentClient } from "../../core/agents/client.ts";
import { connectAgent } from "../../core/agents/local.ts";
import { type AgentPaths, agentPaths } from "../../core/agents/paths.ts";
import { reachLeased } from "../../core/pool/client/reach.ts";
import { ReportCommand } from "../command.ts";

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

  /** Null for an agent that has nothing to do with a lease. */
  protected leased(): Promise<AgentClient | null> {
    return reachLeased(this.name, this.context.cwd, this.leaseToken);
  }

  protected async connect(): Promise<AgentClient> {
    return (await this.leased()) ?? connectAgent(this.agentPaths);
  }
}
