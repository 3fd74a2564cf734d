import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { nameTaken } from "../../src/core/agents/failures.ts";
import { takeHandshake } from "../../src/core/agents/handshake.ts";
import { BACKENDS } from "../../src/core/agents/panes/backends.ts";
import { agentPaths, MAX_NAME_LENGTH, stateFolder } from "../../src/core/agents/paths.ts";
import { LiveAgent } from "../../src/core/agents/serve/live-agent.ts";
import { claimSocket } from "../../src/core/agents/serve/server.ts";
import { ServedPi } from "./served-pi.ts";

// Only `globalThis` outlives both a new session and a reload. With the server kept there, clients stay connected
// through either, and a pi that was detached stays so.
const SLOT: unique symbol = Symbol.for("specflo.agent");
const shared = globalThis as { [SLOT]?: Promise<ServedPi | null> };

/** This process's one server, or null if it is to have none. */
export function servedPi(pi: ExtensionAPI, ctx: ExtensionContext): Promise<ServedPi | null> {
  shared[SLOT] ??= claim(pi.getSessionName() || basename(ctx.cwd), ctx.cwd);
  return shared[SLOT];
}

async function claim(title: string, cwd: string): Promise<ServedPi | null> {
  const handshake = takeHandshake(process.env);
  if (!handshake && !mayAdopt()) return null;
  const name = handshake?.name ?? nameFrom(title);
  const surrounding = Object.values(BACKENDS).map((backend) => backend.surrounding(process.env));
  const pane = handshake?.pane ?? surrounding.find(Boolean) ?? null;
  const ownership = handshake ? "managed" : "adopted";
  for (const candidate of handshake ? [name] : [name, `${name}-${process.pid}`]) {
    const paths = agentPaths(candidate);
    const server = await claimSocket(paths);
    if (server) return new ServedPi(new LiveAgent({ paths, cwd, pane, ownership, transport: "tui" }), server);
  }
  throw nameTaken(name);
}

function mayAdopt(): boolean {
  const refused = /^(0|off|false|no)$/i.test(process.env.SPECFLO_AGENT_SERVE?.trim() ?? "");
  return process.platform !== "win32" && !refused && !existsSync(join(stateFolder(), "serve.off"));
}

/** Leaves room for the pid that a taken name gains. */
function nameFrom(title: string): string {
  const legal = title.replace(/[^A-Za-z0-9._-]+/g, "-").replace(/^[._-]+/, "");
  return legal.slice(0, MAX_NAME_LENGTH - 12) || "pi";
}
