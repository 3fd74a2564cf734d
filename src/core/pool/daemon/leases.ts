import { finishedMessage } from "../../agents/messages.ts";
import type { AgentEvent } from "../../agents/protocol.ts";
import { onDisk } from "../../agents/serve/live-agent.ts";
import { audit, DAEMON } from "./audit.ts";
import type { Hosts } from "./hosts.ts";
import { type Ending, type Lease, type PastLease, RELEASED } from "./lease.ts";
import type { Store, Table } from "./store.ts";

const RETRY_MS = 5000;

export interface LeaseListener {
  /** A slot has come free. */
  freed(): void;
  providerFailed(lease: Lease, message: string): void;
  log(line: string): void;
}

/** The leases that take up a slot, from the first write to the member's stop. */
export class Leases {
  readonly live = new Map<string, Lease>();
  readonly past: Table<PastLease>;
  private readonly rows: Table<Lease>;
  private readonly starts = new Map<Lease, Promise<unknown>>();
  private readonly stops = new Map<Lease, Promise<boolean>>();

  constructor(
    private readonly store: Store,
    private readonly hosts: Hosts,
    private readonly listener: LeaseListener,
  ) {
    this.rows = store.table("leases");
    this.past = store.table("past_leases");
  }

  /** Takes up where an earlier daemon stopped. A lease that it had not yet handed over has no holder. */
  async resume(): Promise<void> {
    for (const [id, lease] of this.rows.entries()) this.live.set(id, lease);
    const active = [...this.live.values()].filter(({ phase }) => phase === "idle" || phase === "working");
    for (const lease of this.live.values()) if (!active.includes(lease)) void this.end(lease.group, RELEASED, DAEMON);
    await Promise.all(active.map((lease) => this.watch(lease)));
  }

  of(group: string): Lease[] {
    return [...this.live.values()].filter((lease) => lease.group === group);
  }

  /** Writes a group's leases, then brings up their members side by side. Rejects at the first failure. */
  async open(group: ReadonlyMap<Lease, () => Promise<void>>): Promise<void> {
    this.save([...group.keys()]);
    const starts = [...group].map(([lease, bringUp]) => {
      this.live.set(lease.id, lease);
      const start = bringUp().then(() => this.watch(lease));
      this.starts.set(
        lease,
        start.catch(() => {}),
      );
      return start;
    });
    await Promise.all(starts);
  }

  /** The idle time runs from here. */
  handOver(leases: readonly Lease[]): void {
    for (const lease of leases) Object.assign(lease, { phase: "idle", lastActivity: Date.now() });
    this.save(leases);
  }

  /** The one way that a lease ends. The first cause stands. Resolves to whether every member has stopped. */
  async end(group: string, ending: Ending, identity: string): Promise<boolean> {
    const leases = this.of(group);
    const [first] = leases;
    if (first && !first.ending) {
      for (const lease of leases) Object.assign(lease, { ending, phase: "stopping" });
      const past = { ending, holder: first.holder, tokenHashes: leases.map(({ tokenHash }) => tokenHash) };
      const ids = new Set([group, ...leases.map(({ id }) => id)]);
      const remember = (): void => {
        for (const id of ids) this.past.set(id, past);
      };
      onDisk(() => this.save(leases, remember));
      audit(this.store.root, identity, `lease-${ending.state}`, group, { cause: ending.cause });
    }
    const stops = leases.map((lease) => this.stops.get(lease) ?? this.stop(lease));
    return (await Promise.all(stops)).every(Boolean);
  }

  private stop(lease: Lease): Promise<boolean> {
    const attempt = async (): Promise<boolean> => {
      await this.starts.get(lease);
      const stopped = await this.hosts.dismiss(lease, (lease.ending ?? RELEASED).cause).catch(() => false);
      if (stopped) this.forget(lease);
      else {
        if (lease.phase !== "stuck")
          this.listener.log(`${lease.agent} will not stop; its slot stays taken until it does.`);
        lease.phase = "stuck";
        setTimeout(() => this.stop(lease), RETRY_MS);
      }
      return stopped;
    };
    const stop = attempt();
    this.stops.set(lease, stop);
    return stop;
  }

  private forget(lease: Lease): void {
    onDisk(() => this.rows.delete(lease.id));
    this.live.delete(lease.id);
    this.starts.delete(lease);
    this.stops.delete(lease);
    this.listener.freed();
  }

  private async watch(lease: Lease): Promise<void> {
    const { gone } = await this.hosts.watch(lease, (event) => this.observe(lease, event));
    // A host that was killed in mid-turn works no longer.
    void gone.then(() => lease.phase === "working" && this.observe(lease, { type: "host_state", state: "exited" }));
  }

  private observe(lease: Lease, event: AgentEvent): void {
    const failure = finishedMessage(event)?.errorMessage;
    if (failure) this.listener.providerFailed(lease, failure);
    if (lease.phase !== "idle" && lease.phase !== "working") return;
    lease.lastActivity = Math.max(lease.lastActivity, Date.parse(String(event.ts)) || Date.now());
    if (event.type !== "host_state") return;
    lease.phase = event.state === "working" || event.state === "needs-attention" ? "working" : "idle";
    // A holder who stops its one member has given it back.
    if (event.state === "stopped" && lease.group === lease.id) void this.end(lease.group, RELEASED, lease.holder);
  }

  private save(leases: readonly Lease[], alongside?: () => void): void {
    this.store.atomically(() => {
      for (const lease of leases) this.rows.set(lease.id, lease);
      alongside?.();
    });
  }
}
