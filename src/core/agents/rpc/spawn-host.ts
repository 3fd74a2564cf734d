import { closeSync, openSync } from "node:fs";
import { agentError } from "../failures.ts";
import { decodeLine, encodeLine } from "../json-lines.ts";
import type { HostSpec } from "../launch.ts";
import type { Failure } from "../serve/server.ts";

/** Runs this binary again as a host, in a session of its own, and returns once its pi takes commands. */
export async function spawnHost(spec: HostSpec): Promise<void> {
  const { paths } = spec;
  const stderr = openSync(paths.hostLog, "a", 0o600);
  const host = Bun.spawn([process.execPath, "agent", "host", paths.name], {
    cwd: paths.folder,
    // A daemon's environment holds the keys of every account.
    env: spec.lease ? {} : { ...process.env, SPECFLO_DIRECTORY: undefined },
    stdio: [Buffer.from(encodeLine(spec)), "pipe", stderr],
    detached: true,
  });
  closeSync(stderr);
  let said = "";
  for await (const chunk of host.stdout.pipeThrough(new TextDecoderStream())) {
    said += chunk;
    if (said.endsWith("\n")) break;
  }
  const verdict = decodeLine(said) as Failure | { success: true } | null;
  if (verdict?.success) return host.unref();
  const exitCode = await host.exited;
  if (verdict) throw agentError(verdict.code, verdict.error, verdict.exit_code);
  throw agentError("start-failed", `the host exited with code ${exitCode} as it started. See ${paths.hostLog}.`);
}
