import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { lineSplitter } from "../../../src/core/agents/json-lines.ts";
import { unrulyPi } from "../../agents/unruly.ts";
import { BINARY } from "../../support/environment.ts";
import { installPi } from "../../support/pi.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { median } from "../measure.ts";

const [LIVE, DEAD, TURNS, IDLE_MS] = [10, 40, 31, 3000];

export default async function agents(bench) {
  const model = scriptedModel(() => "done");
  const env = { ...bench.env, HOME: bench.folder("agents-home") };
  const { launcher } = installPi(env, model.url);
  const options = { cwd: env.HOME, env };
  const agent = (...args) => bench.specflo(["agent", ...args], options);
  const start = (name, ...flags) => JSON.parse(agent("start", name, "--no-herdr", "--json", ...flags));
  try {
    const { status } = start("real");
    bench.time("agent status", ["agent", "status", "real", "--json"], { ...options, must: 4 });
    await promptOverhead(bench, launcher, options);
    await idleHost(bench, status.host_pid);

    for (const verb of ["wait", "reset"]) bench.time(`agent ${verb}`, ["agent", verb, "real"], options);
    const [brief, flags] = [{ ...options, runs: 5 }, ["--no-herdr", "--pi-cmd", unrulyPi()]];
    const stopBrief = (run) => run > 0 && agent("stop", "brief");
    bench.time("agent start, with a stand-in for pi", ["agent", "start", "brief", ...flags], {
      ...brief,
      before: stopBrief,
    });
    const startBrief = (run) => run > 0 && agent("start", "brief", ...flags);
    bench.time("agent stop, the same", ["agent", "stop", "brief"], { ...brief, before: startBrief });

    // What `list` asks is the host, so these hold a stand-in and spare the machine 49 copies of pi.
    for (let index = 1; index < LIVE + DEAD; index++) {
      const { host_pid } = start(`a${index}`, "--pi-cmd", unrulyPi()).status;
      if (index >= LIVE) process.kill(host_pid, "SIGKILL");
    }
    bench.time(`agent list, ${LIVE} live and ${DEAD} dead`, ["agent", "list"], { ...options, must: 10 });

    const { paths } = start("long", "--pi-cmd", unrulyPi());
    const megabyte = `${JSON.stringify({ type: "filler", text: "x".repeat(972) })}\n`.repeat(1000);
    for (let count = 0; count < 200; count++) appendFileSync(paths.events, megabyte);
    agent("prompt", "long", "hello");
    bench.time("agent last, 200 MB log", ["agent", "last", "long"], options);
    agent("stop", "long");
    bench.time("agent log --follow, 200 MB log, to its end", ["agent", "log", "long", "--follow"], options);
  } finally {
    for (const { name, alive } of JSON.parse(agent("list", "--json"))) if (alive) agent("stop", name);
    model.stop();
  }
}

/** The whole `agent prompt` process against the same turn over pi's own stdio, taken in turn. */
async function promptOverhead(bench, launcher, options) {
  const pi = Bun.spawn([launcher, "--mode", "rpc"], { ...options, stdin: "pipe", stdout: "pipe" });
  let settled = () => {};
  const feed = lineSplitter((line) => line.includes('"agent_settled"') && settled(), console.error);
  const reading = (async () => {
    for await (const chunk of pi.stdout) feed(chunk);
  })();
  const timed = async (work) => {
    const started = performance.now();
    await work();
    return performance.now() - started;
  };
  const direct = () =>
    new Promise((resolve) => {
      settled = resolve;
      pi.stdin.write('{"type":"prompt","message":"go"}\n');
      pi.stdin.flush();
    });
  const hosted = async () => {
    const exitCode = await Bun.spawn([BINARY, "agent", "prompt", "real", "go"], { ...options, stdout: null }).exited;
    if (exitCode !== 0) throw new Error(`agent prompt exited ${exitCode}`);
  };
  const [own, through] = [[], []];
  for (let turn = 0; turn < TURNS; turn++) {
    own.push(await timed(direct));
    through.push(await timed(hosted));
  }
  pi.stdin.end();
  await reading;
  const added = median(through) - median(own);
  const note = `adds ${added.toFixed(1)} ms to pi's own turn  must 10 ms${added > 10 ? "  OVER" : ""}`;
  bench.row("agent prompt", median(through), `${(median(through) / median(own)).toFixed(1)}x`, note);
}

/** Read from /proc, so on Linux only. */
async function idleHost(bench, pid) {
  if (!existsSync(`/proc/${pid}`)) return;
  const cpuMs = () => {
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) * 10;
  };
  await Bun.sleep(1000);
  const before = cpuMs();
  await Bun.sleep(IDLE_MS);
  const megabytes = Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]) / 1024;
  const note = `${megabytes.toFixed(0).padStart(4)} MB  must 40 MB${megabytes > 40 ? "  OVER" : ""}`;
  bench.row(`idle host after ${TURNS} turns, CPU in ${IDLE_MS / 1000} s`, cpuMs() - before, "", note);
}
