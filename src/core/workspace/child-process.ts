import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { SpecfloError } from "../errors.ts";

export interface ChildOptions {
  readonly cwd: string;
  readonly timeoutMs: number;
  /** The whole environment. By default, this process's. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Without it, stdin is closed. */
  readonly stdin?: string;
  /** A file descriptor, or a function that is handed each chunk. By default the output is dropped. */
  readonly stdout?: Sink;
  readonly stderr?: Sink;
  readonly signal?: AbortSignal;
}

type Sink = number | ((chunk: Uint8Array) => void);

export interface ChildOutcome {
  /** As a shell reports it: 128 plus the signal's number for a killed child. */
  readonly exitCode: number;
  readonly timedOut: boolean;
  readonly durationMs: number;
}

const GRACE_MS = 1000;
const SIGNAL_EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const;
const running = new Set<number>();
let watchingSignals = false;
let tellSentinel: (() => void) | undefined;

/** Runs a child in a process group of its own, which ends with it: at exit, time-out, abort or Ctrl-C. */
export async function runChild(argv: readonly string[], options: ChildOptions): Promise<ChildOutcome> {
  watchSignals();
  const started = performance.now();
  const target = (sink?: Sink): number | "pipe" | "ignore" =>
    typeof sink === "function" ? "pipe" : (sink ?? "ignore");
  const child = Bun.spawn([...argv], {
    cwd: options.cwd,
    env: options.env ?? process.env,
    stdin: options.stdin === undefined ? "ignore" : Buffer.from(options.stdin),
    stdout: target(options.stdout),
    stderr: target(options.stderr),
    detached: process.platform !== "win32",
  });
  running.add(child.pid);
  tellSentinel?.();

  let timedOut = false;
  let lastResort: Timer | undefined;
  const stop = (): void => {
    killGroup(child.pid, "SIGTERM");
    lastResort ??= setTimeout(() => killGroup(child.pid, "SIGKILL"), GRACE_MS);
  };
  const limit = setTimeout(() => {
    timedOut = true;
    stop();
  }, options.timeoutMs);
  if (options.signal?.aborted) stop();
  options.signal?.addEventListener("abort", stop);

  const drained = Promise.all([drain(child.stdout, options.stdout), drain(child.stderr, options.stderr)]);
  const exitCode = await child.exited;
  const durationMs = Math.round(performance.now() - started);
  clearTimeout(limit);
  clearTimeout(lastResort);
  options.signal?.removeEventListener("abort", stop);
  killGroup(child.pid, "SIGKILL");
  running.delete(child.pid);
  tellSentinel?.();
  // A daemon that left the group may hold the pipes open for ever.
  await Promise.race([drained, new Promise((resolve) => setTimeout(resolve, GRACE_MS).unref())]);
  return { exitCode, timedOut, durationMs };
}

const SENTINEL = `while read -r line; do groups=$line; done
for signal in TERM KILL; do for group in $groups; do kill -s $signal -- -$group; done; [ -z "$groups" ] || sleep 1; done`;

/** Makes children end even on `kill -9`: a shell is told of each, and ends those left when its pipe from here closes. */
export function endChildrenIfKilled(): void {
  if (tellSentinel || process.platform === "win32") return;
  const sentinel = Bun.spawn(shellArgv(SENTINEL), { cwd: "/", stdio: ["pipe", "ignore", "ignore"], detached: true });
  sentinel.unref();
  tellSentinel = () => {
    sentinel.stdin.write(`${[...running].join(" ")}\n`);
    sentinel.stdin.flush();
  };
}

/** The argv that runs a command line under `sh`; on Windows, the one that comes with Git. */
export function shellArgv(command: string): string[] {
  if (process.platform !== "win32") return ["/bin/sh", "-c", command];
  const gitFolder = dirname(Bun.which("git") ?? ".");
  const shell = ["../bin/sh.exe", "../../bin/sh.exe"].map((path) => join(gitFolder, path)).find(existsSync);
  if (!shell) throw new SpecfloError("no-shell", "Checks run under Git's sh. Install Git for Windows.");
  return [shell, "-c", command];
}

/** Makes any text one word of a `sh` command line. */
export function shellQuote(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

export function killGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    if (process.platform === "win32") Bun.spawnSync(["taskkill", "/pid", String(pid), "/t", "/f"]);
    else process.kill(-pid, signal);
  } catch {
    // The group has ended already.
  }
}

async function drain(stream: unknown, sink?: Sink): Promise<void> {
  if (typeof sink === "function") for await (const chunk of stream as ReadableStream<Uint8Array>) sink(chunk);
}

/** A command that listens for a signal itself decides when to exit, and stops its children through `signal`. */
function watchSignals(): void {
  if (watchingSignals) return;
  watchingSignals = true;
  process.on("exit", () => {
    for (const pid of running) killGroup(pid, "SIGKILL");
  });
  for (const [signal, exitCode] of Object.entries(SIGNAL_EXIT_CODES)) {
    process.on(signal, () => {
      if (process.listenerCount(signal) === 1) process.exit(exitCode);
    });
  }
}
