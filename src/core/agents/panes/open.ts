import { rmSync } from "node:fs";
import { join } from "node:path";
import { shellQuote } from "../../workspace/child-process.ts";
import { replaceFile } from "../../workspace/replace-file.ts";
import type { Launch } from "../launch.ts";
import type { AgentPaths } from "../paths.ts";
import type { Pane, Place } from "./backend.ts";
import { BACKENDS } from "./backends.ts";
import { succeeds } from "./call.ts";

/** These describe the caller's terminal and shell. The pane has its own. */
const PANES_OWN = /^(TERM|TERM_\w+|COLORTERM|LINES|COLUMNS|TMUX|TMUX_PANE|HERDR_\w+|SHELLOPTS|BASHOPTS|E?UID|PPID|_)$/;

/** Null if there is no multiplexer to open one in. A server is started only for a pane that is `required`. */
export async function openPane(place: Place, name: string, cwd: string, required: boolean): Promise<Pane | null> {
  for (const backend of Object.values(BACKENDS)) {
    if (await backend.available(required)) return backend.open(place, name, cwd);
  }
  return null;
}

export function paneFiles({ folder }: AgentPaths): { readonly script: string; readonly pid: string } {
  return { script: join(folder, "pane.sh"), pid: join(folder, "pane.pid") };
}

/** The launch goes into an owner-only script that deletes itself, so no key shows in `ps` or a shell's history. */
export async function runInPane(pane: Pane, paths: AgentPaths, { argv, cwd, env }: Launch): Promise<void> {
  const { script, pid } = paneFiles(paths);
  const variables = Object.entries(env).filter(([name]) => /^[A-Za-z_]\w*$/.test(name) && !PANES_OWN.test(name));
  const lines = [
    'rm -f -- "$0"',
    `echo $$ >${shellQuote(pid)}`,
    `exec 2>>${shellQuote(paths.piStderr)}`,
    ...variables.map(([name, value]) =>
      value === undefined ? `unset ${name}` : `export ${name}=${shellQuote(value)}`,
    ),
    `cd ${shellQuote(cwd)} && exec ${argv.map(shellQuote).join(" ")}`,
  ];
  rmSync(pid, { force: true });
  replaceFile(script, `${lines.join("\n")}\n`, { mode: 0o600, durable: false });
  await BACKENDS[pane.backend].run(pane, script);
}

/** A pane that has gone already is no error. */
export async function closePane(pane: Pane): Promise<void> {
  await succeeds(BACKENDS[pane.backend].close(pane));
}
