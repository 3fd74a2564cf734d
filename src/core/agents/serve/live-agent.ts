import { rmSync } from "node:fs";
import { replaceFile } from "../../workspace/replace-file.ts";
import { encodeLine } from "../json-lines.ts";
import type { Pane } from "../panes/backend.ts";
import type { AgentPaths } from "../paths.ts";
import type { AgentEvent } from "../protocol.ts";
import type { AgentRecord, AgentState, Ownership, Transport } from "../record.ts";
import { EventLog } from "./event-log.ts";
import { Meter } from "./meter.ts";
import { Runs } from "./runs.ts";

export interface Identity {
  readonly paths: AgentPaths;
  readonly transport: Transport;
  readonly ownership: Ownership;
  readonly cwd: string;
  readonly pane: Pane | null;
}

interface Facts {
  readonly life: "starting" | "running" | "exited" | "stopped";
  /** Why no more work is taken, as the end of a sentence about the agent. */
  readonly ending: string | null;
  readonly blocked: boolean;
  /** Prompts that pi has been sent and has not yet accepted. */
  readonly submitting: number;
  readonly piPid: number | null;
}

export type EventListener = (event: AgentEvent, line: string) => void;

/** The state of one served agent, kept from pi's events, with its log and its record. */
export class LiveAgent {
  readonly runs = new Runs();
  readonly meter = new Meter();
  readonly log: EventLog;
  readonly listeners = new Set<EventListener>();
  facts: Facts = { life: "starting", ending: null, blocked: false, submitting: 0, piPid: null };
  private readonly watchers = new Set<() => void>();
  private lastActivity = new Date().toISOString();
  private published: AgentState | null = null;
  private closed = false;

  constructor(readonly identity: Identity) {
    this.log = new EventLog(identity.paths.events);
  }

  get name(): string {
    return this.identity.paths.name;
  }

  get state(): AgentState {
    const { life, blocked, submitting } = this.facts;
    if (life !== "running") return life;
    if (blocked) return "needs-attention";
    return this.runs.current || submitting > 0 ? "working" : "idle";
  }

  get record(): AgentRecord {
    const { paths, transport, ownership, cwd, pane } = this.identity;
    const herdr = pane?.backend === "herdr" ? pane : null;
    return {
      ...{ name: this.name, state: this.state, transport, ownership, cwd, socket: paths.socket },
      ...{ pid: process.pid, host_pid: process.pid, pi_pid: this.facts.piPid, pane },
      ...{ herdr_workspace: herdr?.workspace ?? null, herdr_tab: herdr?.tab ?? null, herdr_pane: herdr?.id ?? null },
      ...this.meter.spending,
      last_activity: this.lastActivity,
    };
  }

  update(change: Partial<Facts>): void {
    this.facts = { ...this.facts, ...change };
    this.publish();
  }

  /** Takes in one of pi's events. */
  observe(event: AgentEvent, logged = true): void {
    this.lastActivity = new Date().toISOString();
    this.emit(event, logged);
    this.runs.observe(event);
    this.meter.observe(event);
    this.publish();
  }

  /** Counts as activity, and is told to the listeners alone. */
  touch(event: AgentEvent): void {
    this.lastActivity = new Date().toISOString();
    this.emit(event, false);
  }

  /** Stamps an event, logs it and hands it to the listeners. */
  emit(event: AgentEvent, logged = true): void {
    if (this.closed) return;
    const stamped = { ...event, ts: new Date().toISOString() };
    const line = encodeLine(stamped);
    if (logged) onDisk(() => this.log.append(line));
    for (const listener of this.listeners) listener(stamped, line);
  }

  /** Resolves once `condition` holds, which is checked now and at every change. Rejects when `signal` aborts. */
  until(condition: () => boolean, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const check = (): void => {
        const met = condition();
        if (!met && !signal.aborted) return;
        this.watchers.delete(check);
        signal.removeEventListener("abort", check);
        if (met) resolve();
        else reject(signal.reason);
      };
      this.watchers.add(check);
      signal.addEventListener("abort", check);
      check();
    });
  }

  /** Nothing is written after this, so the name is free for another agent. */
  close(record: "keep" | "remove"): void {
    this.update({ life: "stopped", ending: this.facts.ending ?? "was stopped" });
    this.saveRecord();
    this.closed = true;
    this.log.close();
    if (record === "remove") rmSync(this.identity.paths.record, { force: true });
  }

  private publish(): void {
    if (this.state !== this.published && !this.closed) {
      this.published = this.state;
      this.emit({ type: "host_state", state: this.state });
      // After the prompt or the response that goes with this change, neither of which should wait for the disk.
      setImmediate(() => this.saveRecord());
    }
    for (const check of this.watchers) check();
  }

  private saveRecord(): void {
    if (this.closed) return;
    onDisk(() => replaceFile(this.identity.paths.record, encodeLine(this.record), { mode: 0o600, durable: false }));
  }
}

export function onDisk(write: () => void): void {
  try {
    write();
  } catch {
    // A full disk must not cost the run in flight: its answer and the live status come from memory.
  }
}
