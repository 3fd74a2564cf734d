import { accessSync, constants, renameSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { SpecfloError } from "../errors.ts";
import { stageFile, tempBeside } from "../workspace/replace-file.ts";

const TIME_LIMIT_MS = 60_000;

export function requireReplaceable(binary: string): void {
  try {
    accessSync(dirname(binary), constants.W_OK);
  } catch {
    const advice = "Run the update as its owner, or install into a folder of your own.";
    throw new SpecfloError("read-only", `Cannot write to ${dirname(binary)}. Nothing was changed. ${advice}`);
  }
}

/** What a specflo binary prints, or null if it cannot be run. */
export function outputOf(binary: string, args: readonly string[]): string | null {
  try {
    // This process has moved to that directory already, and a relative one would not be found a second time.
    const env = { ...process.env, SPECFLO_DIRECTORY: undefined };
    return Bun.spawnSync([binary, ...args], { env, stdin: "ignore", timeout: TIME_LIMIT_MS }).stdout.toString();
  } catch {
    return null;
  }
}

/** The old binary stays in place until the new one is on disk and has shown that it runs. */
export function replaceBinary(binary: string, content: Uint8Array, version: string): void {
  const staged = `${tempBeside(binary, `.${process.pid}`)}.exe`;
  stageFile(binary, staged, content);
  try {
    if (outputOf(staged, ["--version"])?.trim() !== `specflo ${version}`) {
      throw new SpecfloError(
        "bad-release",
        `The download does not run here as ${version}. Nothing was changed; SPECFLO_VERSION names another.`,
      );
    }
    if (process.platform === "win32") swapRunningFile(staged, binary);
    else renameSync(staged, binary);
  } finally {
    rmSync(staged, { force: true });
  }
}

/** Windows lets a running program be renamed, but neither replaced nor deleted. The next update overwrites it. */
function swapRunningFile(staged: string, binary: string): void {
  const retired = tempBeside(binary, ".old");
  renameSync(binary, retired);
  try {
    renameSync(staged, binary);
  } catch (error) {
    renameSync(retired, binary);
    throw error;
  }
}
