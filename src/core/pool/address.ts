import { agentPaths } from "../agents/paths.ts";
import { isLoopback } from "../release/download.ts";

/** `fetch`'s `proxy` option. A proxy has no business seeing a secret on its way to this very machine. */
export function proxyFor(url: string): false | undefined {
  return isLoopback(new URL(url).hostname) ? false : undefined;
}

/** Where whoever owns a daemon's root reaches it with no token. It is placed and guarded as an agent's socket is. */
export function ownerSocket(root: string): string {
  return agentPaths("run", root).socket;
}
