import { onTestFinished } from "bun:test";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { cleanEnv } from "../support/environment.ts";
import { installPi } from "../support/pi.ts";
import { sandboxAt, until } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

/** A home with the real pi and a scripted model, and the agent verbs to drive there. Call it inside a test. */
export function rig(script, options) {
  const box = openRig(script, options);
  onTestFinished(box[Symbol.asyncDispose]);
  return box;
}

/** The same for a concurrent test, which cannot use `onTestFinished`. Declare it with `await using`. */
export function openRig(script = ({ last }) => `echo: ${last.text}`, { runtime, env = {} } = {}) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "specflo-")));
  const [root, home] = [join(base, "repo"), join(base, "home")];
  for (const folder of [root, home]) mkdirSync(folder);
  // tmux keeps its socket under TMUX_TMPDIR, so the developer's own server is never reached.
  const box = sandboxAt(root, { ...cleanEnv(home), TMUX_TMPDIR: base, SPECFLO_AGENT_START_TIMEOUT: "50", ...env });
  const model = scriptedModel(script);
  const { agentDir } = installPi(box.env, model.url, { runtime });
  const agent = (...words) => box.start("agent", ...words).done;
  const status = async (name) => JSON.parse((await agent("status", name, "--json")).stdout);
  const cleanUps = [];
  const close = async () => {
    const views = JSON.parse((await agent("list", "--json")).stdout || "[]");
    await Promise.all(views.filter(({ alive }) => alive).map(({ name }) => agent("stop", name)));
    for (const cleanUp of cleanUps) await cleanUp();
    model.stop();
    rmSync(base, { recursive: true, force: true, maxRetries: 3 });
  };
  const writeHome = (path, text, mode = 0o644) => {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text, { mode });
  };
  return {
    ...box,
    ...{ base, home, agentDir, model, agent, status, cleanUps, writeHome },
    [Symbol.asyncDispose]: close,
    /** Starts an agent, which must succeed, and returns its status. */
    async launch(name, ...flags) {
      const { code, stdout, stderr } = await agent("start", name, "--json", ...flags);
      if (code !== 0) throw new Error(`agent start exited ${code}\n${stderr}`);
      return JSON.parse(stdout);
    },
    events: async (name) => jsonLines((await agent("log", name)).stdout),
    reaches: (name, state) => until(async () => (await status(name)).state === state, `${name} to be ${state}`),
    requested: (count) => until(() => model.requests.length >= count, `request ${count} to the model`),
    addExtension: (source) => writeHome(".pi/agent/extensions/test.js", `export default function (pi) {${source}}`),
  };
}

export const jsonLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A script that holds its answer to any prompt that starts with "slow" until `release` is called. */
export function heldModel() {
  let gate = Promise.withResolvers();
  return {
    async script({ last }) {
      if (last.text.startsWith("slow")) await gate.promise;
      return `echo: ${last.text}`;
    },
    release() {
      gate.resolve();
      gate = Promise.withResolvers();
    },
  };
}

/** A process that has ended but not been reaped counts as gone. */
export function isAlive(pid) {
  try {
    process.kill(pid, 0);
    return !(existsSync("/proc/self") && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

/** A client that speaks the protocol itself. */
export function rawClient(path) {
  const socket = connect(path).setEncoding("utf8");
  const client = { socket, text: "", closed: false };
  socket.on("data", (chunk) => Object.assign(client, { text: client.text + chunk }));
  socket.on("close", () => Object.assign(client, { closed: true })).on("error", () => {});
  onTestFinished(() => socket.destroy());
  const frames = () => jsonLines(client.text.slice(0, client.text.lastIndexOf("\n") + 1));
  const replies = () => frames().filter(({ type }) => type === "response");
  return Object.assign(client, {
    frames,
    async ask(request) {
      const count = replies().length;
      socket.write(`${typeof request === "string" ? request : JSON.stringify(request)}\n`);
      return until(() => replies()[count], "a response");
    },
  });
}

/** Runs what follows "run: " with the bash tool, and echoes everything else, the tool's result included. */
export const TOOL_THEN_ECHO = ({ last }) =>
  last.role === "user" && last.text.startsWith("run: ")
    ? { tool: { name: "bash", args: { command: last.text.slice("run: ".length) } } }
    : `echo: ${last.text.trim()}`;

export const ASK_BEFORE_TOOLS = `
  pi.on("tool_call", async ({ input }, ctx) => {
    if (!(await ctx.ui.confirm("Run it?", input.command))) return { block: true, reason: "declined" };
  });`;
