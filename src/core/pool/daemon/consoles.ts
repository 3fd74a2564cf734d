import { inspectAgent } from "../../agents/local.ts";
import { agentPaths } from "../../agents/paths.ts";
import { SpecfloError } from "../../errors.ts";
import type { PoolConfig } from "../config/model.ts";
import { audit } from "./audit.ts";
import type { Lease } from "./lease.ts";
import type { Store, Table } from "./store.ts";

/** The developers' own agents that stand in the pool's console slots. */
export class Consoles {
  /** The agent of each attached slot. */
  readonly agents: Map<string, string>;
  /** The attached slots whose agent was idle when last asked. */
  readonly ready = new Set<string>();
  private readonly rows: Table<string>;

  constructor(
    private readonly store: Store,
    private readonly leases: ReadonlyMap<string, Lease>,
  ) {
    this.rows = store.table("consoles");
    this.agents = new Map(this.rows.entries());
  }

  stateOf(slot: string): "attached" | "draining" | "offline" {
    if (this.agents.has(slot)) return "attached";
    return this.isLent(slot) ? "draining" : "offline";
  }

  async refresh(slots: Iterable<string> = this.agents.keys()): Promise<void> {
    const ask = async (slot: string): Promise<void> => {
      const agent = this.agents.get(slot);
      const view = agent ? await inspectAgent(agentPaths(agent)).catch(() => null) : null;
      const usable = view?.transport === "rpc" && (view.state === "idle" || (view.alive && this.isLent(slot)));
      if (usable && this.agents.get(slot) === agent) this.ready.add(slot);
      else this.ready.delete(slot);
    };
    await Promise.all([...slots].map(ask));
  }

  async attach(config: PoolConfig, slot: string, agent: string, identity: string): Promise<void> {
    checkSlot(config, slot);
    const { alive, state, transport } = await inspectAgent(agentPaths(agent));
    if (this.agents.get(slot) === agent && alive) return;
    const serving = [...this.agents.values(), ...[...this.leases.values()].map((lease) => lease.agent)];
    const refusal = [
      this.stateOf(slot) !== "offline" && `Slot ${slot} is ${this.stateOf(slot)}. Detach it, and let its lease end.`,
      (!alive || state === "exited") && `No agent ${agent} is running on the daemon's machine. Start it first.`,
      transport !== "rpc" && `Agent ${agent} is a tui session, and only an rpc agent can be lent.`,
      serving.includes(agent) && `Agent ${agent} serves the pool already.`,
      [agent, agent.replace(/\.\d+$/, "")].some((name) => config.members.get(name)?.start) &&
        `The pool uses the name ${agent} for a member that it starts. Start yours under another.`,
    ].find(Boolean);
    if (refusal) throw new SpecfloError("console", refusal);
    this.rows.set(slot, agent);
    this.agents.set(slot, agent);
    audit(this.store.root, identity, "console-attach", slot, { agent });
    await this.refresh([slot]);
  }

  detach(config: PoolConfig, slot: string, identity: string): void {
    if (!this.agents.has(slot)) {
      checkSlot(config, slot);
      return;
    }
    this.rows.delete(slot);
    this.agents.delete(slot);
    this.ready.delete(slot);
    audit(this.store.root, identity, "console-detach", slot);
  }

  private isLent(slot: string): boolean {
    return [...this.leases.values()].some(({ member }) => member === slot);
  }
}

function checkSlot({ members }: PoolConfig, slot: string): void {
  if (members.get(slot)?.start === null) return;
  throw new SpecfloError("not-found", `There is no console slot ${slot}. See \`specflo pool status\`.`);
}
