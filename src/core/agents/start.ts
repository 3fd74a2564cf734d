import { join } from "node:path";
import { SpecfloError } from "../errors.ts";
import { tryLock } from "../workspace/lock.ts";
import { agentError, nameTaken } from "./failures.ts";
import type { HostSpec } from "./launch.ts";
import { markBound } from "./lease-files.ts";
import { type AgentView, inspectAgent, tryConnect } from "./local.ts";
import type { Pane, Place } from "./panes/backend.ts";
import { closePane, openPane, runInPane } from "./panes/open.ts";
import { type AgentPaths, prepareFolder } from "./paths.ts";
import { spawnHost } from "./rpc/spawn-host.ts";

export interface StartOptions extends Omit<HostSpec, "pane"> {
  /** The pi extension's source, for an interactive pi that it serves from within. Without it, a host runs pi. */
  readonly tuiExtension?: string;
  /** Where its pane opens. Null opens none. */
  readonly place: Place | null;
}

/** With no wait at all, two starts that reach for the lock in the same instant could both miss it. */
const TIE_MS = 200;
const MAX_EXCERPT_BYTES = 2000;

/** Starts a managed agent and returns once it takes prompts. A failure leaves no process, pane or record. */
export async function startAgent({ tuiExtension, place, ...spec }: StartOptions): Promise<AgentView> {
  const { paths } = spec;
  prepareFolder(paths);
  const unlock = tryLock(join(paths.folder, "start.lock"), TIE_MS);
  if (!unlock) throw nameTaken(paths.name);
  const stderrStart = Bun.file(paths.piStderr).size;
  let pane: Pane | null = null;
  try {
    const holder = await tryConnect(paths);
    holder?.close();
    if (holder) throw nameTaken(paths.name);
    markBound(paths, null);
    pane = place && (await openPane(place, paths.name, spec.launch.cwd, tuiExtension !== undefined));
    if (tuiExtension === undefined) await startRpc({ ...spec, pane });
    else await (await import("./start-tui.ts")).startTui({ ...spec, pane }, tuiExtension);
    return await inspectAgent(paths);
  } catch (error) {
    if (pane) await closePane(pane);
    throw await withStderr(error, paths, stderrStart);
  } finally {
    unlock();
  }
}

async function startRpc(spec: HostSpec): Promise<void> {
  await spawnHost(spec);
  const { paths, pane, launch } = spec;
  if (!pane) return;
  const argv = [process.execPath, "agent", "log", paths.name, "--follow", "--readable"];
  const env = { SPECFLO_AGENT_STATE_DIR: join(paths.folder, ".."), SPECFLO_DIRECTORY: "" };
  // The pane only shows the feed, so the agent is none the worse without it.
  await runInPane(pane, paths, { argv, cwd: launch.cwd, env }).catch(() => closePane(pane));
}

async function withStderr(error: unknown, paths: AgentPaths, start: number): Promise<unknown> {
  const file = Bun.file(paths.piStderr);
  if (!(error instanceof SpecfloError) || error.code === "agent-exists" || file.size <= start) return error;
  const excerpt = await file.slice(Math.max(start, file.size - MAX_EXCERPT_BYTES)).text();
  return agentError(error.code, `${error.message} It said:\n${excerpt.trimEnd()}`, error.exitCode);
}
