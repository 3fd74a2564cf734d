import { dirname } from "node:path";
import { decodeLine } from "./json-lines.ts";
import type { Pane } from "./panes/backend.ts";
import type { AgentPaths } from "./paths.ts";

/** What `agent start --transport tui` tells the extension. */
export interface Handshake {
  readonly name: string;
  readonly pane: Pane | null;
}

export function handshakeEnv(paths: AgentPaths, { id, ...place }: Pane): Record<string, string> {
  return {
    SPECFLO_AGENT_STATE_DIR: dirname(paths.folder),
    SPECFLO_AGENT_NAME: paths.name,
    SPECFLO_AGENT_MANAGED: "1",
    SPECFLO_AGENT_PANE: id,
    SPECFLO_AGENT_PLACE: JSON.stringify(place),
  };
}

/** Reads the handshake and removes it from `env`, so that no child of this pi claims the same name. */
export function takeHandshake(env: Record<string, string | undefined>): Handshake | null {
  const { SPECFLO_AGENT_NAME: name, SPECFLO_AGENT_MANAGED: managed, SPECFLO_AGENT_PANE: id } = env;
  const place = decodeLine(env.SPECFLO_AGENT_PLACE ?? "");
  for (const suffix of ["NAME", "MANAGED", "PANE", "PLACE"]) delete env[`SPECFLO_AGENT_${suffix}`];
  if (!name || managed !== "1") return null;
  return { name, pane: id ? { backend: "herdr", workspace: null, tab: null, ...place, id } : null };
}
