import { closeSync, openSync } from "node:fs";
import type { Subprocess } from "bun";
import { killGroup } from "../../workspace/child-process.ts";
import { GRACE_MS, LATE, within } from "../deadline.ts";
import { decodeLine, encodeLine, type Frame, lineSplitter } from "../json-lines.ts";
import type { Launch } from "../launch.ts";
import { untilGone } from "../processes.ts";
import { type AgentEvent, LAUNCHER_READY } from "../protocol.ts";
import { MARK_VARIABLE, StrandedTools } from "./stranded-tools.ts";

export interface PiReply {
  readonly success: boolean;
  readonly error?: string;
  readonly data?: Frame;
}

const DRAIN_MS = 500;
const CLEAR_UP_MS = 2000;
const MAX_JUNK_LENGTH = 2000;
/** Its stdin closes only when the host dies. It then ends pi's process group, whose id is `$0`. */
const WATCHDOG = 'read -r _; kill -s TERM -- "-$0" && sleep 2 && kill -s KILL -- "-$0"';

/** `pi --mode rpc`, or any launcher that carries its stdio, in a process group of its own. */
export class PiProcess {
  /** Resolves after the last event, with the exit code as a shell reports it. */
  readonly exited: Promise<number>;
  private readonly child: Subprocess<"pipe", "pipe", number>;
  private readonly pending = new Map<unknown, (reply: PiReply | null) => void>();
  private readonly tools = new StrandedTools();
  private serial = 0;
  private running = true;
  /** A shell reads ahead, and would swallow a command that followed its script too closely. */
  private readonly launcherReady: PromiseWithResolvers<void> | null;

  constructor(
    { argv, cwd, env: given, preamble }: Launch,
    stderrPath: string,
    private readonly onEvent: (event: AgentEvent) => void,
  ) {
    const env = { ...given, [MARK_VARIABLE]: this.tools.mark };
    const stderr = openSync(stderrPath, "a", 0o600);
    this.child = Bun.spawn([...argv], { cwd, env, stdin: "pipe", stdout: "pipe", stderr, detached: true });
    closeSync(stderr);
    const watchdog = Bun.spawn(["/bin/sh", "-c", WATCHDOG, String(this.pid)], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
    });
    this.launcherReady = preamble === undefined ? null : Promise.withResolvers();
    if (preamble !== undefined) void this.write(preamble);
    const drained = this.read();
    this.exited = this.child.exited.then(async (exitCode) => {
      if (this.launcherReady && this.child.signalCode) await this.letLauncherFinish();
      killGroup(this.pid, "SIGKILL");
      watchdog.kill("SIGKILL");
      await within(DRAIN_MS, drained);
      this.tools.kill();
      this.running = false;
      for (const settle of this.pending.values()) settle(null);
      return exitCode;
    });
  }

  get pid(): number {
    return this.child.pid;
  }

  /** Null if pi ends first. `inStep` sees the reply before any later event is handed on. */
  request(command: Frame, inStep?: (reply: PiReply) => void): Promise<PiReply | null> {
    if (!this.running) return Promise.resolve(null);
    const id = `host-${++this.serial}`;
    return new Promise((resolve) => {
      this.pending.set(id, (reply) => {
        this.pending.delete(id);
        if (reply) inStep?.(reply);
        resolve(reply);
      });
      void this.send({ ...command, id });
    });
  }

  async send(frame: Frame): Promise<void> {
    if (this.launcherReady) await this.launcherReady.promise;
    await this.write(encodeLine(frame));
  }

  private async write(text: string): Promise<void> {
    try {
      await Promise.all([this.child.stdin.write(text), this.child.stdin.flush()]);
    } catch {
      // pi has closed its stdin. Its exit ends whatever waits for it.
    }
  }

  /** SIGTERM, and SIGKILL if that is ignored. */
  async terminate(onEscalation: () => void): Promise<void> {
    if (!this.running) return;
    if (this.launcherReady) {
      // A signal would end only the near end of a launcher, which then could not tell when the far end has gone.
      this.closeStdin();
      if ((await within(GRACE_MS, this.exited)) !== LATE) return;
    }
    killGroup(this.pid, "SIGTERM");
    if ((await within(GRACE_MS, this.exited)) !== LATE) return;
    onEscalation();
    killGroup(this.pid, "SIGKILL");
    await this.exited;
  }

  private closeStdin(): void {
    Promise.try(() => this.child.stdin.end()).catch(() => {});
  }

  /** What is left of a launcher that was killed still clears up at the end of its stdin. */
  private async letLauncherFinish(): Promise<void> {
    this.closeStdin();
    await untilGone(-this.pid, CLEAR_UP_MS);
  }

  private async read(): Promise<void> {
    const feed = lineSplitter(
      (line) => this.take(line),
      () => this.onEvent({ type: "host_error", error: "pi printed a line that is too long to keep." }),
    );
    for await (const chunk of this.child.stdout) feed(chunk);
  }

  private take(line: string): void {
    const frame = decodeLine(line);
    const settle = frame?.type === "response" && this.pending.get(frame.id);
    if (settle) settle(frame as unknown as PiReply);
    else if (frame?.type === LAUNCHER_READY) this.launcherReady?.resolve();
    else if (typeof frame?.type === "string") {
      this.tools.observe(frame as AgentEvent);
      this.onEvent(frame as AgentEvent);
    } else this.onEvent({ type: "host_error", error: "pi printed no event.", line: line.slice(0, MAX_JUNK_LENGTH) });
  }
}
