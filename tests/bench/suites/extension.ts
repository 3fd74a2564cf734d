import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lineSplitter } from "../../../src/core/agents/json-lines.ts";
import { BINARY } from "../../support/environment.ts";
import { installPi, nodeForPi } from "../../support/pi.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { benchProject, PLAN } from "../inputs.ts";
import { median } from "../measure.ts";

const [STARTS, PROMPTS, TURNS] = [7, 7, 5];

const TOOLS = {
  read: { name: "read", args: { path: "src/note.ts" } },
  bash: { name: "bash", args: { command: "true" } },
  edit: { name: "write", args: { path: "src/note.ts", content: "export const note = 1;\n" } },
  "plan-changing": { name: "bash", args: { command: `touch -c ${PLAN}` } },
};

/** The same pi with the extension and without, taken in turn. The ratio here is of the one to the other. */
export default async function extension(bench) {
  // A prompt that names a tool has it called TURNS times.
  const model = scriptedModel(({ messages }) => {
    const asked = messages.findLastIndex(({ role }) => role === "user");
    const tool = TOOLS[messages[asked].text];
    return tool && messages.length - asked <= 2 * TURNS ? { tool } : "Done.";
  });
  const runtime = nodeForPi() ?? process.execPath;
  const [bare, extended] = ["bare", "extended"].map((name) => {
    const env = { ...bench.env, HOME: bench.folder(`extension-${name}`) };
    return { env, launcher: installPi(env, model.url, { runtime }).launcher };
  });
  bench.specflo(["extension", "install"], { cwd: extended.env.HOME, env: extended.env });
  console.log(`What the extension adds to pi under ${runtime === process.execPath ? "Bun" : "Node"}.`);
  const places = {
    "no specflo root": bench.folder("extension-none"),
    "50 tasks": benchProject(bench, "extension-50", 50).cwd,
    "2,000 tasks": benchProject(bench, "extension-2000", 2000).cwd,
    "50 tasks, contracts": benchProject(bench, "extension-contracts", 50).cwd,
  };
  bench.specflo(["contract", "init"], { cwd: places["50 tasks, contracts"] });
  try {
    for (const [label, cwd] of Object.entries(places)) {
      mkdirSync(join(cwd, "src"), { recursive: true });
      writeFileSync(join(cwd, TOOLS.read.args.path), TOOLS.edit.args.content);
      await compare(bench, label, cwd, bare, extended);
    }
  } finally {
    model.stop();
  }
}

async function compare(bench, label, cwd, bare, extended) {
  const [without, within] = await sample(cwd, [bare, extended], () => performance.now(), STARTS, PROMPTS);
  // Counted apart, since the script that counts takes time of its own.
  const [script, tally] = ["count", "tally"].map((name) => join(extended.env.HOME, name));
  writeFileSync(script, `#!/bin/sh\necho >> '${tally}'\nexec '${BINARY}' "$@"\n`, { mode: 0o755 });
  writeFileSync(tally, "");
  const counted = { ...extended, env: { ...extended.env, SPECFLO_BIN: script } };
  const [processes] = await sample(cwd, [counted], () => readFileSync(tally).length, 1, 1);
  for (const step of Object.keys(within)) {
    const note = `${processes[step]} specflo processes; pi alone ${without[step].toFixed(1)} ms`;
    bench.row(`${step}, ${label}`, within[step] - without[step], `${(within[step] / without[step]).toFixed(2)}x`, note);
  }
}

/** For each pi, the median of how far `meter` moves in each step. The first round of each only warms up. */
async function sample(cwd, pis, meter, starts, prompts) {
  const samples = pis.map(() => ({}));
  const measure = async (index, step, work) => {
    const before = meter();
    const result = await work();
    samples[index][step] ??= [];
    samples[index][step].push(meter() - before);
    return result;
  };
  const sessions = [];
  try {
    for (let round = 0; round <= starts; round++) {
      for (const [index, pi] of pis.entries()) {
        await sessions[index]?.end();
        sessions[index] = await measure(index, "start", () => openPi(pi, cwd));
      }
    }
    for (const step of ["hello", ...Object.keys(TOOLS)]) {
      for (let round = 0; round <= prompts; round++) {
        for (const [index, session] of sessions.entries()) await measure(index, step, () => session.prompt(step));
      }
    }
  } finally {
    await Promise.all(sessions.map((session) => session.end()));
  }
  return samples.map((steps) => {
    const of = (step) => median(steps[step].slice(1));
    const turns = Object.keys(TOOLS).map((tool) => [`each ${tool} turn`, (of(tool) - of("hello")) / TURNS]);
    return { start: of("start"), "prompt and answer": of("hello"), ...Object.fromEntries(turns) };
  });
}

/** Returns once pi takes commands. */
async function openPi({ launcher, env }, cwd) {
  const child = Bun.spawn([launcher, "--mode", "rpc", "--no-session"], { cwd, env, stdin: "pipe", stdout: "pipe" });
  let waiting = null;
  const feed = lineSplitter((line) => line.includes(waiting.answer) && waiting.resolve(), console.error);
  const send = (command, answer) => {
    waiting = { answer, ...Promise.withResolvers() };
    child.stdin.write(`${JSON.stringify(command)}\n`);
    child.stdin.flush();
    return waiting.promise;
  };
  const ready = send({ type: "get_state" }, '"command":"get_state"');
  const reading = (async () => {
    for await (const chunk of child.stdout) feed(chunk);
    waiting.reject(new Error("pi ended before it answered"));
  })();
  await ready;
  return {
    prompt: (message) => send({ type: "prompt", message }, '"type":"agent_settled"'),
    end: () => Promise.all([child.stdin.end(), reading]),
  };
}
