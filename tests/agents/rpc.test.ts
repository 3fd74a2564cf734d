import { expect, test } from "bun:test";
import { statSync } from "node:fs";
import { dirname } from "node:path";
import { until } from "../support/sandbox.ts";
import { heldModel, isAlive, jsonLines, rig } from "./rig.ts";

test("a headless agent is started, prompted, read, reset and stopped", async () => {
  const box = rig(({ last }) => ({ text: `echo: ${last.text}`, promptTokens: 990 }));
  expect((await box.agent("list")).stdout).toBe("no agents\n");
  const started = await box.agent("start", "a");
  expect(started.code).toBe(0);
  expect(started.stderr).toMatch(/^warning: headless[^\n]*\n$/);
  expect(await box.agent("last", "a")).toEqual({ code: 0, stdout: "", stderr: "" });
  const follower = box.start("agent", "log", "a", "--follow");

  expect(await box.agent("prompt", "a", "one\u2028two")).toEqual({
    code: 0,
    stdout: "echo: one\u2028two\n",
    stderr: "",
  });
  box.write("brief.md", "\uFEFF- from a file");
  expect((await box.agent("prompt", "a", "--file", "brief.md")).stdout).toBe("echo: - from a file\n");
  expect((await box.agent("prompt", "a", { stdin: "piped" })).stdout).toBe("echo: piped\n");
  expect(box.model.requests[2].text).toContain("from a file");
  expect((await box.agent("last", "a")).stdout).toBe("echo: piped\n");
  expect(await box.agent("wait", "a", "--timeout", "0")).toEqual({ code: 0, stdout: "", stderr: "" });

  const view = await box.status("a");
  expect(view).toMatchObject({ name: "a", state: "idle", alive: true, transport: "rpc", ownership: "managed" });
  expect(view.status).toMatchObject({ tokens: { input: 2970, output: 30, total: 3000 }, context_percent: 1 });
  expect(view.status.cost).toBeCloseTo((2970 * 3 + 30 * 15) / 1e6, 8);
  for (const path of [dirname(view.paths.events), ...Object.values(view.paths)]) {
    expect(statSync(path).mode & 0o077).toBe(0);
  }
  expect((await box.agent("list")).stdout).toMatch(/^a {2}idle {2}rpc managed {2}host_pid=\d+ {2}pi_pid=\d+ {2}last_/);
  expect(await box.agent("start", "a")).toMatchObject({ code: 1, stderr: expect.stringContaining("already running") });

  expect((await box.agent("reset", "a")).code).toBe(0);
  expect((await box.agent("last", "a")).stdout).toBe("");
  await box.agent("prompt", "a", "afresh");
  expect(box.model.requests[3].text).not.toContain("from a file");
  expect((await box.status("a")).status).toMatchObject({ pi_pid: view.status.pi_pid, tokens: { total: 4000 } });

  expect((await box.agent("stop", "a")).code).toBe(0);
  expect([view.status.host_pid, view.status.pi_pid].filter(isAlive)).toEqual([]);
  expect(await box.status("a")).toMatchObject({ state: "stopped", alive: false });
  expect((await box.agent("stop", "a")).code).toBe(0);
  expect((await box.agent("prompt", "a", "anyone?")).code).toBe(12);
  const events = await box.events("a");
  expect(jsonLines((await follower.done).stdout)).toEqual(events);
  expect(events.filter(({ type }) => type === "agent_settled")).toHaveLength(4);
  expect(events.filter(({ ts }) => !/^\d{4}-.*\.\d{3}Z$/.test(ts))).toEqual([]);
  expect((await box.agent("log", "a", "--readable")).stdout).toMatch(/user: piped\n.* assistant: echo: piped\n/);
});

test("a working agent refuses a plain prompt, takes steering, and can be waited for or stopped", async () => {
  const held = heldModel();
  const box = rig(held.script);
  await box.launch("a");
  expect(await box.agent("prompt", "a", "slow one", "--no-wait")).toMatchObject({ code: 0, stdout: "" });
  expect((await box.status("a")).state).toBe("working");
  expect((await box.agent("prompt", "a", "refused")).code).toBe(10);
  expect((await box.agent("reset", "a")).code).toBe(10);
  expect((await box.agent("wait", "a", "--timeout", "0.05")).code).toBe(11);
  expect((await box.agent("prompt", "a", "later", "--follow-up", "--timeout", "0.05")).code).toBe(11);
  expect((await box.agent("prompt", "a", "turn left", "--steer", "--no-wait")).code).toBe(0);
  const waiter = box.agent("wait", "a");
  await box.requested(1);
  held.release();
  expect((await waiter).code).toBe(0);
  expect(box.model.requests.map(({ last }) => last.text)).toEqual(["slow one", "turn left", "later"]);
  expect((await box.agent("prompt", "a", "idle steer", "--steer")).stdout).toBe("echo: idle steer\n");

  const rivals = [box.agent("prompt", "a", "slow left"), box.agent("prompt", "a", "slow right")];
  expect((await Promise.race(rivals)).code).toBe(10);
  await box.requested(5);
  expect((await box.agent("stop", "a")).code).toBe(0);
  expect((await Promise.all(rivals)).map(({ code }) => code).sort()).toEqual([10, 12]);
  expect(await box.events("a")).toContainEqual(expect.objectContaining({ type: "agent_settled", aborted: true }));
});

test("a provider's failure exits 1 with its message and never shows the answer before it", async () => {
  const box = rig(({ last }, index) => {
    if (last.text === "denied") return { status: 401, body: { error: { message: "key revoked" } } };
    return last.text === "flaky" && index === 1 ? { status: 503 } : `echo: ${last.text}`;
  });
  await box.launch("a");
  await box.agent("prompt", "a", "fine");
  expect(await box.agent("prompt", "a", "flaky")).toMatchObject({ code: 0, stdout: "echo: flaky\n" });
  const failure = { code: 1, stdout: "", stderr: expect.stringContaining("key revoked") };
  expect(await box.agent("prompt", "a", "denied")).toEqual(failure);
  expect(await box.agent("last", "a")).toEqual(failure);
  expect((await box.agent("wait", "a")).code).toBe(0);

  await box.agent("prompt", "a", "denied", "--no-wait");
  await box.reaches("a", "idle");
  expect(await box.agent("wait", "a")).toEqual(failure);
});

test("an agent works in --cwd with the flags of --pi-cmd, and stop ends its running tool", async () => {
  const tool = { name: "bash", args: { command: "echo $$ > tool.pid; exec sleep 60" } };
  const box = rig(() => ({ tool }));
  box.write("sub dir/keep", "");
  await box.launch("a", "--cwd", "sub dir", "--pi-cmd", `pi --append-system-prompt 'Be "very"'\\ brief`);
  await box.agent("prompt", "a", "go", "--no-wait");
  const pid = await until(() => box.exists("sub dir/tool.pid") && Number(box.read("sub dir/tool.pid")));
  expect(box.model.requests[0].text).toContain('Be "very" brief');
  await box.agent("stop", "a");
  await until(() => !isAlive(pid), "the tool to end");
});

test("a mistake in the command line exits 1, and an unknown agent 12", async () => {
  const box = rig();
  const mistakes = [
    ["start", "../up"],
    ["start", "a", "--cwd", "nowhere"],
    ["start", "a", "--transport", "smoke"],
    ["start", "a", "--transport", "tui", "--no-herdr"],
    ["start", "a", "--pi-cmd", "pi 'open"],
    ["prompt", "a", "x", "--steer", "--follow-up"],
    ["wait", "a", "--timeout", "soon"],
    ["log", "a", "--bogus"],
    ["status"],
    ["frobnicate"],
  ];
  for (const words of mistakes) expect([words, (await box.agent(...words)).code]).toEqual([words, 1]);
  for (const verb of ["status", "wait", "last", "log", "reset", "stop"]) {
    expect([verb, (await box.agent(verb, "a")).code]).toEqual([verb, 12]);
  }
  expect(await box.status("a")).toMatchObject({ state: "unknown", transport: null, ownership: null, status: null });
  expect((await box.agent("list", "--json")).stdout).toBe("[]\n");
});
