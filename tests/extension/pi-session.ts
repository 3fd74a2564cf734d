import { onTestFinished } from "bun:test";
import { writeFileSync } from "node:fs";
import { installPi } from "../support/pi.ts";
import { project } from "../support/projects.ts";
import { until } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

/** Half of the scripted model's window, which is past the default threshold. */
export const ARMED = 50_000;

export const bash = (command, promptTokens) => ({ tool: { name: "bash", args: { command } }, promptTokens });
export const finish = (id) => `specflo task start ${id} && specflo task done ${id}`;

/** A repo whose project, order-export, is in the execute phase with this many tasks to do. */
export function executing(taskCount, config) {
  const tasks = Array.from({ length: taskCount }, (_, index) => ({ text: `Slice ${index + 1}` }));
  return project({ name: "Order export", tasks, config });
}

/**
 * Readies the real pi with the installed extension. The model gives `replies` in order, then "Done.".
 * SPECFLO_TEST_PI names the cli.js of another pi release to run under Node instead.
 */
export function piWithExtension(box, replies = [], { runtime, scopes = ["user"] } = {}) {
  const model = scriptedModel((request, index) => {
    const reply = replies[index] ?? "Done.";
    return typeof reply === "function" ? reply(request) : reply;
  });
  onTestFinished(model.stop);
  const { launcher } = installPi(box.env, model.url, { runtime });
  const { SPECFLO_TEST_PI, SPECFLO_TEST_NODE = Bun.which("node") } = process.env;
  if (SPECFLO_TEST_PI) writeFileSync(launcher, `#!/bin/sh\nexec '${SPECFLO_TEST_NODE}' '${SPECFLO_TEST_PI}' "$@"\n`);
  // With pi off PATH the installer does not start it to ask its version.
  for (const scope of scopes) box.ok("extension", "install", "--scope", scope, { env: { PATH: "" } });
  return { launcher, requests: model.requests };
}

export function endWithTest(child) {
  onTestFinished(async () => {
    child.kill();
    await child.exited;
  });
}

/** Drives that pi over RPC. */
export async function startPi(box, replies, { args = [], env, ...options } = {}) {
  const { launcher, requests } = piWithExtension(box, replies, options);
  const spawnOptions = { cwd: box.root, env: { ...box.env, ...env }, stdin: "pipe", stderr: "inherit" };
  const child = Bun.spawn([launcher, "--mode", "rpc", ...args], spawnOptions);
  endWithTest(child);
  const events = [];
  (async () => {
    let rest = "";
    for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
      const lines = (rest + chunk).split("\n");
      rest = lines.pop();
      events.push(...lines.filter((line) => line.startsWith("{")).map((line) => JSON.parse(line)));
    }
  })();

  const ofType = (type) => events.filter((event) => event.type === type);
  const ui = (method) => ofType("extension_ui_request").filter((event) => event.method === method);
  async function call(type, fields) {
    const id = crypto.randomUUID();
    child.stdin.write(`${JSON.stringify({ id, type, ...fields })}\n`);
    const reply = await until(() => ofType("response").find((event) => event.id === id), `pi's answer to ${type}`);
    if (!reply.success) throw new Error(reply.error);
    return reply.data;
  }
  const pi = {
    requests,
    call,
    notices: () => ui("notify").map(({ message }) => message),
    segment: () => ui("setStatus").findLast(({ statusKey }) => statusKey === "specflo")?.statusText,
    errors: () => ofType("extension_error"),
    sessionId: async () => (await call("get_state")).sessionId,
    /** Sends a prompt or a command, and waits until this many runs have settled. */
    async prompt(message, runs = 1) {
      const target = ofType("agent_settled").length + runs;
      await call("prompt", { message });
      await until(() => ofType("agent_settled").length >= target, `${runs} runs after "${message}"`);
    },
  };
  await pi.sessionId();
  return pi;
}

/** All but the system prompt of what the model was sent. */
export const conversation = (request) => request.messages.slice(1).map(({ text }) => text.trim());
