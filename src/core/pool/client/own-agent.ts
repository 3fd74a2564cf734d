import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { boundHash } from "../../agents/lease-files.ts";
import { agentPaths, isAgentName } from "../../agents/paths.ts";
import { findRoot } from "../../workspace/workspace.ts";

// Every agent verb asks these first, so they load nothing of the pool's client.

/** Whether the name is that of an agent on this machine which no lease has, and of which this checkout holds none. */
export function isOwnAgent(handle: string, cwd: string): boolean {
  if (!isAgentName(handle)) return false;
  const paths = agentPaths(handle);
  const noted = (root: string): boolean => existsSync(join(root, ".specflo/leases", `${handle}.json`));
  return existsSync(paths.record) && boundHash(paths) === null && !rootsAbove(cwd).some(noted);
}

export function splitHandle(handle: string): { name: string; remoteName?: string } {
  const [, name = handle, remoteName] = /^(.+)@([\w-]+)$/.exec(handle) ?? [];
  return { name, remoteName };
}

export function givenToken(flag: string | undefined): string | undefined {
  return flag?.trim() || process.env.SPECFLO_LEASE_TOKEN?.trim() || undefined;
}

/** A worktree inside a checkout has a root of its own, and may still use the outer one's leases. */
export function rootsAbove(cwd: string): string[] {
  const root = findRoot(cwd);
  return root === null ? [] : [root, ...(dirname(root) === root ? [] : rootsAbove(dirname(root)))];
}
