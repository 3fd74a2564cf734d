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
  const { exitCode, signalCode, exitedDueToTimeout, stdout, stderr } = Bun.spawnSync([...GIT, ...args], {
    cwd,
    env: { ...process.env, ...options.env },
    stdin: options.stdin === undefined ? "ignore" : Buffer.from(options.stdin),
    timeout: GIT_TIME_LIMIT_MS,
  });
  // Ctrl-C reaches git too, and neither that nor the time limit may read as git answering "no".
  if (signalCode === "SIGINT") throw new SpecfloError("git", "git was interrupted.");
  if (exitedDueToTimeout)
    throw new SpecfloError("git", `git ${args[0]} did not answer within 2 minutes, and was stopped.`);
  return { exitCode: exitCode ?? 1, stdout, stderr: stderr.toString().trim() };
}

/** Git's output without its final line break, or null if git failed or is missing. */
export function tryGit(cwd: string, args: readonly string[], options?: GitOptions): string | null {
  const result = runGit(cwd, args, options);
  return result.exitCode === 0 ? outputOf(result) : null;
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

function outputOf({ stdout }: GitResult): string {
  return stdout.toString().replace(/\n$/, "");
}
