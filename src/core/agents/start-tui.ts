import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { replaceFile } from "../workspace/replace-file.ts";
import { agentError } from "./failures.ts";
import { handshakeEnv } from "./handshake.ts";
import type { HostSpec } from "./launch.ts";
import { inspectAgent } from "./local.ts";
import { paneFiles, runInPane } from "./panes/open.ts";
import { isRunning } from "./processes.ts";

const POLL_MS = 25;

/** Runs an interactive pi in the pane, with the extension's `source`, and waits until that answers. */
export async function startTui({ paths, launch, pane, startTimeoutMs }: HostSpec, source: string): Promise<void> {
  if (!pane) {
    const advice = "Start herdr or install tmux, and leave out --no-herdr; or use --transport rpc.";
    throw agentError("no-panes", `a tui agent needs a pane. ${advice}`);
  }
  const extension = join(paths.folder, "extension.js");
  replaceFile(extension, source, { mode: 0o600, durable: false });
  const files = paneFiles(paths);
  const env = { ...launch.env, ...handshakeEnv(paths, pane) };
  try {
    await runInPane(pane, paths, { argv: [...launch.argv, "-e", extension], cwd: launch.cwd, env });
    for (const deadline = Date.now() + startTimeoutMs; Date.now() < deadline; await Bun.sleep(POLL_MS)) {
      if ((await inspectAgent(paths)).alive) return;
      const pid = Number(Bun.file(files.pid).size > 0 && readFileSync(files.pid, "utf8"));
      if (pid && !isRunning(pid)) throw agentError("start-failed", "pi exited as it started.");
    }
  } finally {
    for (const file of Object.values(files)) rmSync(file, { force: true });
  }
  throw agentError(
    "agent-timeout",
    `pi did not answer within ${startTimeoutMs / 1000} s, so its pane was closed. It may have been asking whether to ` +
      `trust ${launch.cwd}: say so with --pi-cmd "pi --approve" or "pi --no-approve".`,
  );
}
