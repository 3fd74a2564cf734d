import type { AgentClient } from "../../core/agents/client.ts";
import { givenToken, isOwnAgent } from "../../core/pool/client/own-agent.ts";

/** Null for an agent that has nothing to do with a lease. */
export async function leasedClient(handle: string, cwd: string, tokenFlag?: string): Promise<AgentClient | null> {
  const token = givenToken(tokenFlag);
  if (token === undefined && isOwnAgent(handle, cwd)) return null;
  return (await import("../../core/pool/client/reach.ts")).reachLeased(handle, cwd, token);
}
