import { SpecfloError } from "../errors.ts";

export const GIT_TIME_LIMIT_MS = 120_000;

/** A repo's fsmonitor hook is a program from the repo, and reading must not run one. */
export const GIT = ["git", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false", "--no-optional-locks"] as const;

export interface GitOptions {
  readonly stdin?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string>>;
}

export interface GitResult {
  readonly exitCode: number;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/** Exit code 127 stands for a machine with no git. */
export function runGit(cwd: string, args: readonly string[], options: GitOptions = {}): GitResult {
  if (!Bun.which("git")) return { exitCode: 127, stdout: Buffer.alloc(0), stderr: "git is not installed." };
  const { exitCode, signalCode, exitedDueToTimeout, stdout, stderr } = Bun.spawnSync(
    [...GIT, ...args],
    spawning(cwd, options),
  );
  refuseCutShort(args, signalCode, exitedDueToTimeout ?? false);
  return { exitCode: exitCode ?? 1, stdout, stderr: stderr.toString().trim() };
}

/** Git's output without its final line break, or null if git failed or is missing. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): string | null {
  const result = runGit(cwd, args, options);
  return result.exitCode === 0 ? outputOf(result) : null;
}

/** As `tryGit`, for calls that run side by side. */
export async function askGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<string | null> {
  if (!Bun.which("git")) return null;
  const started = performance.now();
  const child = Bun.spawn([...GIT, ...args], { ...spawning(cwd, options), stdout: "pipe", stderr: "ignore" });
  const [output, exitCode] = await Promise.all([new Response(child.stdout).text(), child.exited]);
  refuseCutShort(args, child.signalCode, exitCode !== 0 && performance.now() - started >= GIT_TIME_LIMIT_MS);
  return exitCode === 0 ? output.replace(/\n$/, "") : null;
}

export function git(cwd: string, args: readonly string[], options?: GitOptions): string {
  const result = runGit(cwd, args, options);
  if (result.exitCode !== 0) throw new SpecfloError("git", `git ${args[0]} failed: ${result.stderr}`);
  return outputOf(result);
}

export function headCommit(cwd: string): string | null {
  return tryGit(cwd, ["rev-parse", "--verify", "--quiet", "HEAD"]);
}

export function currentBranch(cwd: string): string | null {
  return tryGit(cwd, ["branch", "--show-current"]) || null;
}

function spawning(
  cwd: string,
  { env, stdin }: GitOptions,
): { cwd: string; env: NodeJS.ProcessEnv; stdin: Buffer | "ignore"; timeout: number } {
  const input = stdin === undefined ? "ignore" : Buffer.from(stdin);
  return { cwd, env: { ...process.env, ...env }, stdin: input, timeout: GIT_TIME_LIMIT_MS };
}

/** Ctrl-C reaches git too, and neither that nor the time limit may read as git answering "no". */
function refuseCutShort([verb]: readonly string[], signal: unknown, timedOut: boolean): void {
  if (signal === "SIGINT") throw new SpecfloError("git", "git was interrupted.");
  if (timedOut) throw new SpecfloError("git", `git ${verb} did not answer within 2 minutes, and was stopped.`);
}

function outputOf({ stdout }: GitResult): string {
  return stdout.toString().replace(/\n$/, "");
}
