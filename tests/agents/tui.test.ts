import { expect, test } from "bun:test";
import { existsSync } from "node:fs";
import { nodeForPi } from "../support/pi.ts";
import { testWith } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";
import { ASK_BEFORE_TOOLS, heldModel, isAlive, rawClient, rig, TOOL_THEN_ECHO } from "./rig.ts";
import { tmuxOf, tmuxTest } from "./tmux.ts";

const nodeTest = testWith("Node 22.19", "set SPECFLO_TEST_NODE", Bun.which("tmux") && nodeForPi());

/** A pi that a person started in a terminal of their own. */
function byHand(box, cwd, env = {}) {
  box.write(`${cwd}/keep`, "");
  let screen = "";
  const child = Bun.spawn(["pi"], {
    cwd: box.path(cwd),
    env: { ...box.env, TERM: "xterm-256color", ...env },
    terminal: { cols: 120, rows: 40, data: (_, chunk) => (screen += Buffer.from(chunk)) },
  });
  box.cleanUps.push(async () => {
    child.kill("SIGKILL");
    await child.exited;
    child.terminal.close();
  });
  const shows = (text) => until(() => screen.includes(text), `"${text}" on the screen`);
  return {
    child,
    shows,
    async type(text) {
      child.terminal.write(text);
      await shows(text);
      child.terminal.write("\r");
    },
  };
}

nodeTest("every verb drives an interactive pi under Node in a tmux pane, beside a person who types", async () => {
  const held = heldModel();
  const script = (request) => (request.last.text === "denied" ? { status: 401 } : held.script(request));
  const box = rig(script, { runtime: nodeForPi() });
  const tmux = tmuxOf(box);
  expect(box.run("extension", "install").code).toBe(0);
  const { status, paths, ...view } = await box.launch("a", "--transport", "tui");
  expect(view).toMatchObject({ state: "idle", transport: "tui", ownership: "managed" });
  expect(tmux("list-panes", "-a", "-F", "#{session_name} #{window_name} #{pane_pid}")).toBe(`agents a ${status.pid}`);
  expect((await box.agent("list")).stdout).toMatch(/^a {2}idle {2}tui managed [^\n]*\n$/);

  expect((await box.agent("prompt", "a", "by socket")).stdout).toBe("echo: by socket\n");
  tmux("send-keys", "-t", status.pane.id, "slow typed", "Enter");
  await box.requested(2);
  expect((await box.agent("prompt", "a", "refused")).code).toBe(10);
  expect((await box.agent("reset", "a")).code).toBe(10);
  expect((await box.agent("wait", "a", "--timeout", "0.05")).code).toBe(11);
  await until(() => tmux("display", "-p", "-t", status.pane.id, "#{@specflo_state}") === "working", "the report");
  await box.agent("prompt", "a", "later", "--follow-up", "--no-wait");
  await box.agent("prompt", "a", "turn left", "--steer", "--no-wait");
  held.release();
  expect((await box.agent("wait", "a")).code).toBe(0);
  const said = box.model.requests.at(-1).messages.filter(({ role }) => role === "user");
  expect(said.map(({ text }) => text)).toEqual(["by socket", "slow typed", "turn left", "later"]);
  expect((await box.agent("last", "a")).stdout).toBe("echo: later\n");
  expect((await box.status("a")).status).toMatchObject({ tokens: { total: 440 }, context_percent: 0.11 });
  expect(await box.agent("prompt", "a", "denied")).toMatchObject({ code: 1, stdout: "" });

  const watcher = rawClient(paths.socket);
  await watcher.ask({ type: "subscribe" });
  expect((await box.agent("reset", "a")).code).toBe(0);
  expect((await box.agent("last", "a")).stdout).toBe("");
  expect((await box.agent("prompt", "a", "afresh")).stdout).toBe("echo: afresh\n");
  expect(box.model.requests.at(-1).text).not.toContain("by socket");
  await until(() => watcher.frames().some((event) => event.assistantMessageEvent?.delta === "echo: afresh"));

  const cutShort = box.agent("prompt", "a", "slow again");
  await until(() => box.model.requests.at(-1).last.text === "slow again");
  expect((await box.agent("stop", "a")).code).toBe(0);
  expect((await cutShort).code).toBe(12);
  await until(() => !isAlive(status.pid), "pi to end");
  expect([paths.socket, paths.status].filter(existsSync)).toEqual([]);
  const types = (await box.events("a")).map(({ type }) => type);
  expect(types).toEqual(expect.arrayContaining(["control_start", "agent_settled", "control_stop"]));
  expect(types).not.toContain("message_update");
});

tmuxTest("an open dialog needs attention and holds the run, until a keystroke answers it", async () => {
  const box = rig(TOOL_THEN_ECHO);
  const tmux = tmuxOf(box);
  box.addExtension(ASK_BEFORE_TOOLS);
  const { status } = await box.launch("a", "--transport", "tui");
  const answer = box.agent("prompt", "a", "run: echo allowed");
  await box.reaches("a", "needs-attention");
  expect((await box.agent("wait", "a", "--timeout", "0.05")).code).toBe(11);
  const opened = { type: "ui_prompt_start", kind: "confirm", title: "Run it?" };
  expect(await box.events("a")).toContainEqual(expect.objectContaining(opened));
  tmux("send-keys", "-t", status.pane.id, "Enter");
  expect((await answer).stdout).toBe("echo: allowed\n");

  await box.agent("prompt", "a", "run: touch never", "--no-wait");
  await box.reaches("a", "needs-attention");
  expect((await box.agent("stop", "a")).code).toBe(0);
  await until(() => !isAlive(status.pid), "pi to end");
  expect(box.exists("never")).toBe(false);
});

test("a pi started by hand is adopted, and stop detaches it for good and leaves it running", async () => {
  const box = rig();
  box.ok("extension", "install");
  const person = byHand(box, "my app");
  await box.reaches("my-app", "idle");
  const twin = byHand(box, "my app");
  await box.reaches(`my-app-${twin.child.pid}`, "idle");
  expect((await box.agent("list")).stdout).toMatch(/^my-app +idle +tui adopted/);
  expect((await box.agent("start", "my-app")).code).toBe(1);

  await person.type("/reload");
  await person.shows("Reloaded");
  expect((await box.agent("prompt", "my-app", "hello")).stdout).toBe("echo: hello\n");
  expect((await box.agent("stop", "my-app")).code).toBe(13);
  await person.type("/new");
  await person.shows("New session");
  await person.type("still mine");
  await person.shows("echo: still mine");
  expect((await box.status("my-app")).state).toBe("unknown");
  expect((await box.agent("log", "my-app")).stdout).not.toContain("still mine");

  twin.child.kill("SIGKILL");
  await box.reaches(`my-app-${twin.child.pid}`, "dead");
  expect((await box.agent("stop", `my-app-${twin.child.pid}`)).code).toBe(12);
  expect((await box.agent("list")).stdout).toBe("no agents\n");
});

test("a pi opens no socket when serving is off or a host runs it", async () => {
  const box = rig();
  box.ok("extension", "install");
  box.addExtension(`pi.on("session_start", (_, ctx) => ctx.ui.notify("all started"));`);
  box.writeHome("off/serve.off", "");
  const env = { SPECFLO_AGENT_STATE_DIR: `${box.home}/off` };
  const people = [byHand(box, "one", { SPECFLO_AGENT_SERVE: "off" }), byHand(box, "two", env)];
  await box.launch("hosted");
  for (const person of people) {
    await person.shows("all started");
    await person.type("hello");
    await person.shows("echo: hello");
  }
  expect((await box.agent("list")).stdout).toMatch(/^hosted [^\n]*\n$/);
  expect((await box.agent("list", { env })).stdout).toBe("no agents\n");
});

tmuxTest("closing the pane of an agent leaves no record of it", async () => {
  const box = rig();
  const tmux = tmuxOf(box);
  const { status } = await box.launch("a", "--transport", "tui");
  expect((await box.agent("prompt", "a", "--", "- a list")).stdout).toBe("echo: - a list\n");
  tmux("kill-pane", "-t", status.pane.id);
  await until(() => !isAlive(status.pid), "pi to end");
  expect((await box.agent("list")).stdout).toBe("no agents\n");
});
