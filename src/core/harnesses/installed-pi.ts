import { homedir } from "node:os";
import { runChild } from "../workspace/child-process.ts";
import { oldPiWarning } from "./pi-version.ts";

/** Asks the pi on PATH for its version. A pi that does not answer is left for the extension itself to judge. */
export async function installedPiWarning(): Promise<string | null> {
  const program = Bun.which("pi");
  if (!program) return null;
  let output = "";
  const collect = (chunk: Uint8Array): void => {
    output += Buffer.from(chunk).toString();
  };
  const { exitCode } = await runChild([program, "--version"], {
    cwd: homedir(),
    timeoutMs: 10_000,
    stdout: collect,
    stderr: collect,
  });
  const version = exitCode === 0 && /^\d+\.\d+\.\d+/m.exec(output)?.[0];
  return version ? oldPiWarning(version) : null;
}
