import { chmodSync, existsSync, lstatSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { agentError } from "./failures.ts";

export interface AgentPaths {
  readonly name: string;
  readonly folder: string;
  readonly socket: string;
  readonly record: string;
  readonly events: string;
  readonly piStderr: string;
  readonly hostLog: string;
}

export const MAX_NAME_LENGTH = 100;
const NAME = /^[A-Za-z0-9][A-Za-z0-9._-]*$/;
/** macOS allows 104 bytes and Linux 108, the closing NUL included. */
const MAX_SOCKET_BYTES = 103;

export function stateFolder(): string {
  return resolve(process.env.SPECFLO_AGENT_STATE_DIR || join(homedir(), ".specflo/agents"));
}

export function isAgentName(name: string): boolean {
  return NAME.test(name) && name.length <= MAX_NAME_LENGTH;
}

export function agentPaths(name: string, base: string = stateFolder()): AgentPaths {
  if (!isAgentName(name)) {
    const rule = `Use up to ${MAX_NAME_LENGTH} letters, digits, dots, dashes and underscores, a letter or digit first.`;
    throw agentError("usage", `${JSON.stringify(name.slice(0, MAX_NAME_LENGTH))} cannot name an agent. ${rule}`);
  }
  const folder = join(base, name);
  return {
    name,
    folder,
    socket: socketPath(folder),
    record: join(folder, "status.json"),
    events: join(folder, "events.jsonl"),
    piStderr: join(folder, "pi-stderr.log"),
    hostLog: join(folder, "host.log"),
  };
}

/** Makes the agent's folder owner-only, whatever it was. */
export function prepareFolder({ folder }: AgentPaths): void {
  if (process.platform === "win32") throw agentError("unsupported", "agents need Unix sockets. Run them under WSL.");
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  chmodSync(folder, 0o700);
}

function socketPath(folder: string): string {
  const beside = join(folder, "sock");
  if (Buffer.byteLength(beside) <= MAX_SOCKET_BYTES) return beside;
  // Not TMPDIR: it differs from one shell to the next, and is itself long on macOS.
  const digest = process.getBuiltinModule("node:crypto").createHash("sha256").update(folder).digest("hex");
  const socket = `/tmp/specflo-sockets-${process.getuid?.()}/${digest.slice(0, 32)}`;
  if (existsSync(dirname(socket))) checkPrivate(dirname(socket));
  return socket;
}

/** Whoever can write to a socket's folder can pose as the agent. */
export function checkPrivate(folder: string): void {
  const stats = lstatSync(folder);
  if (stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0) return;
  const advice = "Remove it, or set SPECFLO_AGENT_STATE_DIR to a short path.";
  throw agentError("unsafe-folder", `${folder} is not a folder that is yours alone. ${advice}`);
}
