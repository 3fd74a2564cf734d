import { expect, test } from "bun:test";
import { appendFileSync, existsSync, statSync, truncateSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { BINARY } from "../support/environment.ts";
import { until } from "../support/sandbox.ts";
import { heldModel, isAlive, openRig, rawClient, rig, TOOL_THEN_ECHO } from "./rig.ts";
import { unrulyPi } from "./unruly.ts";

test("of several starts of one name at once, exactly one succeeds", async () => {
  const box = rig();
  const command = `sh -c 'echo started >> starts; exec ${unrulyPi()}'`;
  const results = await Promise.all([1, 2, 3, 4].map(() => box.agent("start", "a", "--pi-cmd", command)));
  expect(results.map(({ code }) => code).sort()).toEqual([0, 1, 1, 1]);
  expect(box.read("starts")).toBe("started\n");
  expect((await box.agent("prompt", "a", "hello")).stdout).toBe("echo: hello\n");
});

test("a killed host reads as dead, leaves no pi, and frees its name", async () => {
  const box = rig(heldModel().script);
  const { status, paths } = await box.launch("a");
  const cutShort = box.agent("prompt", "a", "slow");
  await box.requested(1);
  process.kill(status.host_pid, "SIGKILL");
  expect((await cutShort).code).toBe(12);
  expect(await box.agent("status", "a")).toMatchObject({ code: 12, stdout: expect.stringMatching(/^a {2}dead/) });
  expect((await box.agent("list")).stdout).toMatch(/^a {2}dead/);
  await until(() => !isAlive(status.pi_pid), "pi to end");

  appendFileSync(paths.events, '{"type":"torn');
  await box.launch("a");
  expect((await box.agent("prompt", "a", "again")).stdout).toBe("echo: again\n");
  expect((await box.agent("log", "a")).stdout).toContain('{"type":"torn\n{');
});

test("a killed pi ends the wait for it, and its host says so until it is stopped", async () => {
  const box = rig(heldModel().script);
  const { status } = await box.launch("a");
  const cutShort = box.agent("prompt", "a", "slow");
  await box.requested(1);
  process.kill(status.pi_pid, "SIGKILL");
  expect(await cutShort).toMatchObject({ code: 12, stderr: expect.stringContaining("code 137") });
  expect(await box.status("a")).toMatchObject({ state: "exited", alive: true });
  for (const words of [["wait"], ["reset"], ["prompt", "anyone?"]]) {
    expect((await box.agent(words[0], "a", ...words.slice(1))).code).toBe(12);
  }
  expect((await box.agent("stop", "a")).code).toBe(0);
});

test.if(process.platform === "linux")(
  "the command that a killed pi was running ends with it, and an earlier turn's server does not",
  async () => {
    // Start times are known to 20 ms, and a real model takes longer than that.
    const box = rig((request) => Bun.sleep(50).then(() => TOOL_THEN_ECHO(request)));
    const { status } = await box.launch("a");
    await box.agent("prompt", "a", "run: sleep 60 >/dev/null 2>&1 & echo $! > server");
    const server = Number(box.read("server"));
    box.cleanUps.push(() => isAlive(server) && process.kill(server));
    const cutShort = box.agent("prompt", "a", "run: sleep 60 & echo $$ $! > next; mv next pids; wait");
    await until(() => box.exists("pids"), "the command to start");
    const pids = box.read("pids").split(" ").map(Number);
    expect(pids.map(isAlive)).toEqual([true, true]);
    process.kill(status.pi_pid, "SIGKILL");
    expect((await cutShort).code).toBe(12);
    await until(() => !pids.some(isAlive), "the command to end");
    expect(isAlive(server)).toBe(true);
  },
);

test("a host outlives the hang-up of the terminal that started it", async () => {
  const box = rig();
  const script = `"$0" agent start a --pi-cmd '${unrulyPi()}'; kill -s HUP 0`;
  const shell = Bun.spawn(["sh", "-c", script, BINARY], { cwd: box.root, env: box.env, detached: true, stderr: null });
  expect(await shell.exited).toBe(129);
  expect((await box.agent("prompt", "a", "hello")).stdout).toBe("echo: hello\n");
});

test("a pi with no key for its model is not called busy", async () => {
  const box = rig();
  box.replace(join(box.agentDir, "models.json"), '"apiKey":"dummy",', "");
  await box.launch("a", "--pi-cmd", "pi --model stub/m");
  expect(await box.agent("prompt", "a", "hello")).toMatchObject({ code: 1, stderr: expect.stringContaining("key") });
  expect((await box.status("a")).state).toBe("idle");
});

test("junk from pi is logged, and junk from a client is answered", async () => {
  const box = rig();
  const { paths } = await box.launch("a", "--pi-cmd", unrulyPi("junk"));
  const client = rawClient(paths.socket);
  for (const junk of ["null", "{oops", '{"type":"bash"}', '{"type":"prompt","message":7}', '{"type":"toString"}']) {
    expect(await client.ask(junk)).toMatchObject({ success: false, code: "bad-request" });
  }
  expect(await client.ask('{"type":"prompt","id":"x","message":"hi"}\r')).toMatchObject({ id: "x", success: true });
  expect(client.frames().filter(({ type }) => type !== "response")).toEqual([]);
  expect((await box.agent("last", "a")).stdout).toBe("echo: hi\n");
  expect(await box.events("a")).toContainEqual(expect.objectContaining({ type: "host_error", line: "null" }));
  expect((await box.agent("prompt", "a", " \n")).code).toBe(1);
  const oversized = await box.agent("prompt", "a", { stdin: "x".repeat(9 * 1024 * 1024) });
  expect(oversized).toMatchObject({ code: 1, stderr: expect.stringContaining("8 MiB") });
});

test("a record whose pid now belongs to another process is dead, and that process is left alone", async () => {
  const box = rig();
  const bystander = Bun.spawn(["sleep", "60"]);
  box.cleanUps.push(() => bystander.kill());
  const pids = { pid: bystander.pid, host_pid: bystander.pid, pi_pid: bystander.pid };
  for (const transport of ["rpc", "tui"]) {
    box.writeHome(`.specflo/agents/${transport}/status.json`, JSON.stringify({ state: "working", transport, ...pids }));
    expect((await box.status(transport)).state).toBe("dead");
    expect((await box.agent("stop", transport)).code).toBe(12);
  }
  box.writeHome(".specflo/agents/corrupt/status.json", "{");
  expect((await box.agent("list")).stdout).toMatch(/^corrupt +dead.*\nrpc +dead.*\n$/);
  expect(isAlive(bystander.pid)).toBe(true);
});

test("a state folder too deep for a socket still works", async () => {
  const box = rig();
  box.env.SPECFLO_AGENT_STATE_DIR = join(box.base, "deep".repeat(40));
  const { paths } = await box.launch("a", "--pi-cmd", unrulyPi());
  expect(statSync(dirname(paths.socket)).mode & 0o077).toBe(0);
  expect((await box.agent("prompt", "a", "hello")).stdout).toBe("echo: hello\n");
  await box.agent("stop", "a");
  expect(existsSync(paths.socket)).toBe(false);
});

test("a 200 MB log is streamed in flat memory, and neither last nor --follow reads through it", async () => {
  const box = rig();
  const events = join(box.home, ".specflo/agents/a/events.jsonl");
  box.writeHome(".specflo/agents/a/events.jsonl", "");
  truncateSync(events, 200_000_000);
  appendFileSync(events, '\n{"type":"recent"}\n');
  await box.launch("a", "--pi-cmd", unrulyPi());
  const follower = box.start("agent", "log", "a", "--follow");
  await box.agent("prompt", "a", "hello");
  expect((await box.agent("last", "a")).stdout).toBe("echo: hello\n");
  await box.agent("stop", "a");
  const { stdout } = await follower.done;
  expect(stdout).toStartWith('{"type":"recent"}\n');
  expect(stdout).toContain("echo: hello");

  // Measured from a small parent: on Linux a child's peak starts at that of the process that spawned it.
  const probe = `console.log(String(Bun.spawnSync(process.argv.slice(1), { stdout: null }).resourceUsage.maxRSS))`;
  const peak = box.exec(process.execPath, "-e", probe, BINARY, "agent", "log", "a").stdout;
  expect(Number(peak)).toBeWithin(1_000_000, 120_000_000);
  expect(Number(box.exec("sh", "-c", "specflo agent log a | wc -c").stdout)).toBe(statSync(events).size);
});

// These spend most of their time waiting for a limit to pass, so they run side by side.

test.concurrent("a pi that ignores SIGTERM is killed, by a stop or when its host dies", async () => {
  await using box = openRig();
  const [a, b] = await Promise.all(["a", "b"].map((name) => box.launch(name, "--pi-cmd", unrulyPi("stubborn"))));
  process.kill(b.status.host_pid, "SIGKILL");
  expect((await box.agent("stop", "a", "--timeout", "0.1")).code).toBe(11);
  expect((await box.agent("stop", "a")).code).toBe(0);
  expect(isAlive(a.status.pi_pid)).toBe(false);
  expect((await box.events("a")).map(({ type }) => type)).toContain("host_escalated_kill");
  await until(() => !isAlive(b.status.pi_pid), "the orphan to end");
});

test.concurrent("a 10 MB answer arrives whole, while a client that never reads is dropped", async () => {
  const huge = "0123456789 é\u2028".repeat(700_000);
  await using box = openRig(() => huge);
  const { paths } = await box.launch("a");
  const deaf = connect(paths.socket).pause();
  const dropped = new Promise((resolve) => deaf.on("error", resolve));
  deaf.write('{"type":"subscribe"}\n');
  expect((await box.agent("prompt", "a", "say a lot")).stdout === `${huge}\n`).toBe(true);
  expect((await box.agent("last", "a")).stdout === `${huge}\n`).toBe(true);
  const pester = setInterval(() => deaf.write("\n"), 50);
  await dropped.finally(() => clearInterval(pester));
  expect((await box.status("a")).state).toBe("idle");
});

test.concurrent("a pi that is missing, fails or never answers is reported and leaves nothing running", async () => {
  await using box = openRig();
  const start = (command, env) => box.agent("start", "a", "--pi-cmd", command, { env });
  expect(await start("no-such-pi")).toMatchObject({ code: 1, stderr: expect.stringContaining("no-such-pi") });
  expect(await start("pi --no-such-flag")).toMatchObject({ code: 1, stderr: expect.stringContaining("no-such-flag") });
  const mute = await start(`sh -c 'echo $$ > pid; exec ${unrulyPi("mute")}'`, { SPECFLO_AGENT_START_TIMEOUT: "1" });
  expect(mute.code).toBe(11);
  expect(isAlive(Number(box.read("pid")))).toBe(false);
  expect((await box.agent("list")).stdout).toBe("no agents\n");
});
