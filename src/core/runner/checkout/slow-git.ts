import { runChild } from "../../workspace/child-process.ts";
import { parseDuration } from "../../workspace/duration.ts";
import { GIT, GIT_TIME_LIMIT_MS } from "../../workspace/git.ts";
import type { Run } from "../run-state.ts";

/** For git commands that run hooks or write a whole tree, while other tasks go on. `output` is the end of what it printed. */
export async function slowGit(
  run: Run,
  cwd: string,
  args: readonly string[],
  stdin?: string,
): Promise<{ ok: boolean; output: string }> {
  let output = "";
  const keep = (chunk: Uint8Array): void => {
    output = (output + Buffer.from(chunk).toString()).slice(-4000);
  };
  const { exitCode } = await runChild([...GIT, "-c", "maintenance.auto=false", ...args], {
    cwd,
    stdin,
    timeoutMs: Math.max(GIT_TIME_LIMIT_MS, parseDuration(String(run.workspace.config.check_timeout)) ?? 0),
    signal: run.options.signal,
    stdout: keep,
    stderr: keep,
  });
  return { ok: exitCode === 0, output: Bun.stripANSI(output) };
}
