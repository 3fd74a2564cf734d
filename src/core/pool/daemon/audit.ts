import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { encodeLine } from "../../agents/json-lines.ts";
import { onDisk } from "../../agents/serve/live-agent.ts";

/** The identity of what the daemon does by itself, and of whoever has its folder. No token can have either name. */
export const [DAEMON, OWNER] = ["(daemon)", "(owner)"];

/** One line of `<root>/audit.jsonl` for each real change. */
export function audit(root: string, identity: string, operation: string, id: string, detail: object = {}): void {
  const line = encodeLine({ time: new Date().toISOString(), identity, operation, id, ...detail });
  onDisk(() => appendFileSync(join(root, "audit.jsonl"), line, { mode: 0o600 }));
}
