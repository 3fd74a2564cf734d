import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SpecfloError } from "../errors.ts";
import { listFolder } from "../workspace/files.ts";
import { replaceFile } from "../workspace/replace-file.ts";
import { agentError } from "./failures.ts";
import { decodeLine, encodeLine, type Frame } from "./json-lines.ts";
import type { AgentPaths } from "./paths.ts";

// What an agent's folder says of its leases, for the time when no host is there to ask.

const KEPT_ENDINGS = 16;
const PRIVATE = { mode: 0o600, durable: false };

export function hashToken(token: string): string {
  return Bun.SHA256.hash(token, "hex");
}

/** The hash of the token that the agent is bound to, or was when its host went. */
export function boundHash({ folder }: AgentPaths): string | null {
  return (readNote(join(folder, "lease.json"))?.token_hash as string | undefined) ?? null;
}

export function markBound({ folder }: AgentPaths, tokenHash: string | null): void {
  const file = join(folder, "lease.json");
  if (tokenHash === null) rmSync(file, { force: true });
  else replaceFile(file, encodeLine({ token_hash: tokenHash }), PRIVATE);
}

/** `cause` completes the word "lease": `released`, `expired` or `preempted by ID`. */
export function leaseEnded(cause: string): SpecfloError {
  return agentError("lease-ended", `lease ${cause}`);
}

export function leasedToAnother(name: string): SpecfloError {
  const advice = "Run this in the checkout that leased it, or pass --lease-token.";
  return agentError("leased", `agent '${name}' is leased to another holder. ${advice}`);
}

export function endingOf({ folder }: AgentPaths, tokenHash: string): SpecfloError | null {
  const note = readNote(join(folder, "lease-ended", `${tokenHash}.json`));
  return note && leaseEnded(String(note.cause));
}

export function markEnded({ folder }: AgentPaths, tokenHash: string, cause: string): void {
  const endings = join(folder, "lease-ended");
  const older = listFolder(endings).map(({ name }) => join(endings, name));
  older.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const file of older.slice(KEPT_ENDINGS - 1)) rmSync(file, { force: true });
  replaceFile(join(endings, `${tokenHash}.json`), encodeLine({ cause, ended_at: new Date().toISOString() }), PRIVATE);
}

function readNote(file: string): Frame | null {
  try {
    // Most are absent, and an exception costs a verb more than a look does.
    return existsSync(file) ? decodeLine(readFileSync(file, "utf8")) : null;
  } catch {
    return null;
  }
}
