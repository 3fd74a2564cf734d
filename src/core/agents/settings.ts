import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { unreadable } from "../errors.ts";
import { readUserConfig, userConfigFolder } from "../workspace/user-config.ts";
import { splitWords } from "./command-line.ts";
import { agentError } from "./failures.ts";
import type { Launch } from "./launch.ts";
import type { Transport } from "./record.ts";
import { parseTimeout } from "./timeout.ts";

/** The launch that `--pi-cmd` and `--cwd` describe, with the caller's environment. */
export function launchFromFlags(transport: Transport, command = "pi", folder = "."): Launch {
  const cwd = resolve(folder);
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw agentError("usage", `${cwd} is not a directory.`);
  const [program = "", ...args] = splitWords(command);
  const found = program && Bun.which(program);
  if (!found) {
    const advice = "Install pi with `npm install -g @earendil-works/pi-coding-agent`, or name it with --pi-cmd.";
    throw agentError("pi-missing", `the program '${program}' was not found. ${advice}`);
  }
  const mode = transport === "rpc" && !/--mode\b/.test(command) ? ["--mode", "rpc"] : [];
  // The caller's directory and lease are not the new agent's.
  const env = { ...process.env, PWD: cwd, SPECFLO_DIRECTORY: undefined, SPECFLO_LEASE_TOKEN: undefined };
  return { argv: [resolve(found), ...args, ...mode], cwd, env };
}

/** From the user's own config alone: a repo must not be able to approve its own dialogs. */
export function autoConfirmPatterns(): string[] {
  const patterns = [readUserConfig().get("agent_auto_confirm") ?? []].flat();
  if (patterns.every((pattern) => typeof pattern === "string")) return patterns;
  const file = join(userConfigFolder(), "config.yaml");
  throw unreadable(file, null, "agent_auto_confirm must be a list of texts. Put quotes round each one.");
}

export function startTimeoutMs(): number {
  return parseTimeout(process.env.SPECFLO_AGENT_START_TIMEOUT || "15", "SPECFLO_AGENT_START_TIMEOUT");
}
