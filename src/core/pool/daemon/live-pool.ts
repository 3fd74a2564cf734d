import { attempt, messageOf, SpecfloError } from "../../errors.ts";
import { faultsError, type Loaded, loadPoolConfig } from "../config/load.ts";
import type { PoolConfig } from "../config/model.ts";
import { expiredGroups } from "../rules/idleness.ts";
import { whatIsFull } from "../rules/refusal.ts";
import { schedule } from "../rules/schedule.ts";
import type { World } from "../rules/world.ts";
import type { Grant, LeaseRequest } from "../wire.ts";
import { Accounts } from "./accounts.ts";
import { audit, DAEMON } from "./audit.ts";
import { Consoles } from "./consoles.ts";
import { grant } from "./grant.ts";
import { Hosts } from "./hosts.ts";
import { EXPIRED, type Lease, preemptedBy } from "./lease.ts";
import { Leases } from "./leases.ts";
import { newId } from "./random.ts";
import type { Store } from "./store.ts";
import { type Line, seatsOf, type Ticket } from "./ticket.ts";

const [TICK_MS, CONSOLE_MS, ACCOUNT_MS] = [250, 1000, 15 * 60_000];

/** The running pool: it shows the rules the world, and carries out what they decide. */
export class LivePool {
  readonly hosts: Hosts;
  readonly leases: Leases;
  readonly accounts: Accounts;
  readonly consoles: Consoles;
  /** In order of arrival. */
  readonly queue = new Set<Ticket>();
  private loaded: Loaded;

  constructor(
    readonly store: Store,
    readonly log: (line: string) => void,
  ) {
    this.loaded = loadPoolConfig(store.root);
    this.hosts = new Hosts(store);
    this.accounts = new Accounts(store);
    this.leases = new Leases(store, this.hosts, {
      log,
      freed: () => this.advance(),
      providerFailed: (lease, message) => this.providerFailed(lease, message),
    });
    this.consoles = new Consoles(store, this.leases.live);
  }

  /** A faulty configuration stops new leases. Those that are out can still be used, listed and given back. */
  get config(): PoolConfig {
    if (this.loaded.faults.length > 0) throw faultsError(this.loaded.faults);
    return this.loaded.config;
  }

  get world(): World {
    const holdings = [...this.leases.live.values()];
    return { now: Date.now(), holdings, reopens: this.accounts.reopens, consoles: this.consoles.ready };
  }

  async open(): Promise<void> {
    if (this.loaded.faults.length > 0) this.log(faultsError(this.loaded.faults).message);
    for (const { name, keyEnv } of this.loaded.config.accounts.values()) {
      if (!process.env[keyEnv]) this.log(`${keyEnv} is not set, so no member of the account ${name} can start.`);
    }
    await this.leases.resume();
    this.checkAccounts();
    setInterval(() => this.advance(), TICK_MS);
    setInterval(() => this.queue.size > 0 && this.consoles.refresh(), CONSOLE_MS);
    setInterval(() => this.checkAccounts(), ACCOUNT_MS);
  }

  async request(asked: LeaseRequest, holder: string, line: Line): Promise<Grant> {
    const members = seatsOf(this.config, asked).flatMap(({ pool }) => pool.members);
    const consoles = [...new Set(members.flatMap(({ name, start }) => (start ? [] : name)))];
    await this.consoles.refresh(consoles);
    // A console works where its developer started it. Any other member that fails to see the witness is barred in turn.
    const barred = asked.witness ? consoles : [];
    for (;;) {
      const known = barred.length;
      try {
        return await this.enqueue(asked, holder, line, barred);
      } catch (error) {
        if (barred.length === known) throw error;
      }
    }
  }

  private enqueue(asked: LeaseRequest, holder: string, line: Line, barred: string[]): Promise<Grant> {
    line.gone.throwIfAborted();
    const ticket: Ticket = {
      ...{ id: newId("request"), asked, holder, line, arrived: Date.now(), answer: Promise.withResolvers() },
      ...{ seats: seatsOf(this.config, asked), ceiling: asked.egress, barred, waiting: false, overtaken: 0 },
    };
    this.queue.add(ticket);
    line.gone.addEventListener("abort", () => this.turnAway(ticket, line.gone.reason));
    this.advance();
    if (!this.queue.has(ticket)) return ticket.answer.promise;
    const giveUp = (): void => {
      const waited = asked.wait > 0 ? ` after ${asked.wait} s` : "";
      const message = `No member is free${waited}: ${whatIsFull(ticket, this.world)}. Ask again, or with a longer --wait.`;
      this.turnAway(ticket, new SpecfloError("pool-full", message));
    };
    if (asked.wait === 0) giveUp();
    else line.emit({ full: whatIsFull(ticket, this.world), place: this.queue.size });
    ticket.waiting = true;
    const timer = setTimeout(giveUp, asked.wait * 1000);
    return ticket.answer.promise.finally(() => clearTimeout(timer));
  }

  /** Swaps in the whole configuration, or none of it. */
  reload(identity: string): PoolConfig {
    const loaded = loadPoolConfig(this.store.root);
    const { config, faults } = loaded;
    if (faults.length > 0) throw faultsError(faults);
    for (const { member, started } of this.leases.live.values()) {
      const next = config.members.get(member);
      if (next && (next.start !== null) === started) continue;
      throw new SpecfloError(
        "leased",
        `Member ${member} is leased, so it cannot be removed or change its kind yet. Reload once the lease has ended.`,
      );
    }
    this.loaded = loaded;
    audit(this.store.root, identity, "pool-reload", "pool");
    for (const ticket of this.queue) {
      const seats = attempt(() => seatsOf(config, ticket.asked));
      if (seats instanceof SpecfloError) this.turnAway(ticket, seats);
      else ticket.seats = seats;
    }
    this.checkAccounts();
    this.advance();
    return config;
  }

  private advance(): void {
    for (const group of expiredGroups(this.world.holdings, Date.now())) void this.leases.end(group, EXPIRED, DAEMON);
    for (const step of schedule([...this.queue], this.world)) {
      const ticket = step.request;
      if (step.kind === "overtaken") ticket.overtaken++;
      else if (step.kind === "refuse") this.turnAway(ticket, step.error);
      else if (step.kind === "preempt") {
        for (const group of step.groups) void this.leases.end(group, preemptedBy(ticket.id), ticket.holder);
      } else {
        this.queue.delete(ticket);
        ticket.answer.resolve(grant(this, ticket, step.placed));
      }
    }
  }

  private turnAway(ticket: Ticket, error: unknown): void {
    if (this.queue.delete(ticket)) ticket.answer.reject(error);
  }

  private checkAccounts(): void {
    if (this.loaded.faults.length > 0) return;
    this.accounts.checkAll(this.loaded.config).catch((error) => this.log(messageOf(error)));
  }

  private providerFailed(lease: Lease, message: string): void {
    const { config } = this.loaded;
    const account = config.accounts.get(lease.account ?? "");
    if (!account || !/^402\b/.test(message)) return;
    this.accounts.paymentRefused(account, config).catch((error) => this.log(messageOf(error)));
  }
}
