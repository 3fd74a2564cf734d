import { agentError } from "../failures.ts";

const LIMIT_MS = 10_000;

/** A multiplexer's stdout. The extension calls this too, hence Node's API, which a host without a pane never loads. */
export async function call(program: string, ...args: string[]): Promise<string> {
  const { execFile } = await import("node:child_process");
  return new Promise((resolve, reject) => {
    execFile(program, args, { timeout: LIMIT_MS, killSignal: "SIGKILL" }, (error, stdout, stderr) => {
      if (error) reject(agentError("pane-failed", `${program} ${args[0]} failed: ${stderr.trim() || error.message}`));
      else resolve(stdout);
    });
  });
}

export function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
