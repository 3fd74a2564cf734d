import { expect, test } from "bun:test";
import { jsonLines } from "../agents/rig.ts";
import { BRAINSTORM, PLAN } from "../support/projects.ts";
import { until } from "../support/sandbox.ts";
import {
  codeChanges,
  fileTasks,
  isAlive,
  parseRun,
  progress,
  prompts,
  REPORT,
  refs,
  run,
  runProject,
  shellAgent,
  subjects,
} from "./rig.ts";

test("a tree with changes that are not specflo's is refused and left alone", () => {
  const box = runProject({ tasks: fileTasks(1) });
  box.write("notes.txt", "mine");
  const { code, stderr } = box.run("run", ...shellAgent(box));
  expect([code, box.read("notes.txt"), progress(box)]).toEqual([1, "mine", ["pending"]]);
  expect(stderr).toContain("notes.txt");
});

test("the kill switch, set while a builder works, stops the run after that task and keeps the next from starting", () => {
  const box = runProject({ tasks: fileTasks(2) });
  const agent = shellAgent(box, { builder: 'specflo auto --off; touch "$SPECFLO_TASK"' });
  for (const _ of [1, 2]) expect(run(box, ...agent)).toMatchObject({ code: 1, reason: "kill-switch" });
  expect(progress(box)).toEqual(["done", "pending"]);
  expect(refs(box)).toEqual([]);
  expect(box.git("ls-files", "*auto-run.json")).toBe("");
});

test("the pass cap comes from the config that auto uses, and a flag overrides it", () => {
  const box = runProject({ tasks: fileTasks(4), config: { auto_max_passes: 1 } });
  expect(run(box, ...shellAgent(box))).toMatchObject({ code: 1, reason: "pass-cap" });
  expect(run(box, ...shellAgent(box), "--max-passes", "2").reason).toBe("pass-cap");
  expect(progress(box)).toEqual(["done", "done", "done", "pending"]);
});

test("three tasks in a row on which nothing changed are a stall, and three honest failures are not", () => {
  const tasks = [...Array(3).fill({ check: "test -f never" }), { check: "test -f T-04" }];
  const outcome = (builder) => {
    const box = runProject({ tasks, config: { run_attempts: 1 } });
    return [run(box, ...shellAgent(box, { builder })).reason, progress(box).at(-1)];
  };
  expect(outcome(":")).toEqual(["stall", "pending"]);
  expect(outcome(undefined)).toEqual(["blocked", "done"]);
});

test.each([
  [["--harness", "codex"], "codex"],
  [["--command", "no-such-agent"], "--command"],
])("a missing harness stops the run and blocks nothing: %j", (flags, named) => {
  const box = runProject({ tasks: fileTasks(1) });
  expect(run(box, ...flags)).toMatchObject({
    code: 1,
    reason: "missing-harness",
    message: expect.stringContaining(named),
  });
  expect(progress(box)).toEqual(["pending"]);
});

test("a check that was changed after approval is a gate for a person", () => {
  const box = runProject({ tasks: fileTasks(1) });
  box.ok("task", "edit", "T-01", "--check", "test -f app.txt");
  expect(run(box, ...shellAgent(box))).toMatchObject({ code: 1, reason: "human-gate" });
  expect(box.read(REPORT)).toContain("`specflo approve T-01");
});

test.each(
  [
    ["--jobs", "0"],
    ["--until", "done"],
    ["--harness", "vim"],
    ["--budget-usd", "0"],
    ["--confirm"],
    ["--command", " "],
  ].map((flags) => [flags]),
)("%j is a usage error", (flags) => expect(runProject({ phase: "brainstorm" }).run("run", ...flags).code).toBe(2));

/** Starts a run whose builder, on its first go at T-02, does `first` and then hangs. */
async function hungRun(flags = [], first = ":") {
  const box = runProject({ tasks: [...fileTasks(1), { check: "test -f T-02", "depends-on": "T-01" }] });
  const hang = `echo half > half.txt; ${first}; echo $$ > "$OUT/pid.new"; mv "$OUT/pid.new" "$OUT/pid"; exec sleep 600`;
  const builder = `if [ $SPECFLO_TASK$N = T-021 ]; then ${hang}; fi; touch "$SPECFLO_TASK"`;
  const argv = [...shellAgent(box, { builder }), ...flags];
  const started = box.start("run", "--json", ...argv);
  await until(() => box.exists(`${box.base}/pid`), "the builder");
  return { box, argv, ...started, agent: Number(box.read(`${box.base}/pid`)) };
}

function expectCarriedOn(box, argv) {
  expect(run(box, ...argv).reason).toBe("finished");
  expect(subjects(box)).toEqual(["T-01: task 1", "T-02: task 2"]);
  expect(prompts(box, "T-01")).toHaveLength(1);
  expect(box.git("show", `${refs(box).at(-1)}:half.txt`)).toBe("half");
  expect([box.exists("half.txt"), codeChanges(box)]).toEqual([false, ""]);
}

test("a second run is refused, and Ctrl-C sets the attempt aside, frees its task and writes the report", async () => {
  const { box, argv, child, done, agent } = await hungRun();
  expect(box.run("run", ...argv).stderr).toContain("A run of demo is under way");
  child.kill("SIGINT");
  expect(parseRun(await done)).toMatchObject({ code: 130, reason: "interrupted" });
  expect([isAlive(agent), progress(box), box.exists(REPORT)]).toEqual([false, ["done", "pending"], true]);
  expectCarriedOn(box, argv);
});

test.each(["1", "3"])(
  "after kill -9 the agent ends, and its edits and commits do not count, with --jobs %s",
  async (jobs) => {
    const cheat = 'specflo task edit T-02 --check "test -f half.txt"; git add -A; git commit -qm mine';
    const { box, argv, child, done, agent } = await hungRun(["--jobs", jobs], cheat);
    child.kill("SIGKILL");
    await done;
    await until(() => !isAlive(agent), "the agent to end");
    expectCarriedOn(box, argv);
    expect(box.read(PLAN)).not.toContain("half.txt");
  },
);

test("what a person changes after a crash is not taken for the attempt's", async () => {
  const { box, argv, child, done } = await hungRun();
  child.kill("SIGKILL");
  await done;
  // Whatever changes in the first moments after a crash may be the dying agent's.
  await Bun.sleep(1600);
  box.ok("task", "note", "T-02", "--text", "Mind the gap");
  box.write("later.txt", "mine");
  box.exec("touch", "-t", "200101010000", "later.txt");
  // A run that fails before it has recovered does not count as the last one.
  box.write(".git/index.lock", "");
  expect(box.run("run", ...argv).stderr).toContain("index.lock");
  box.exec("rm", ".git/index.lock");
  expect(box.run("run", ...argv).stderr).toContain("first: later.txt.");
  expect(box.read(PLAN)).toContain("Mind the gap");
  expect(box.exists("half.txt")).toBe(false);
});

test.each([
  ["pre-commit", 2],
  ["post-commit", 1],
])("a crash in the %s hook ends in one commit, after %d builds", async (hook, builds) => {
  const box = runProject({ tasks: fileTasks(1) });
  box.write(`.git/hooks/${hook}`, `#!/bin/sh\nrm "$0"; echo $$ > ${box.base}/pid; exec sleep 600\n`);
  box.exec("chmod", "+x", `.git/hooks/${hook}`);
  const { child, done } = box.start("run", ...shellAgent(box));
  const pid = await until(() => box.exists(`${box.base}/pid`) && Number(box.read(`${box.base}/pid`)), "the hook");
  child.kill("SIGKILL");
  await done;
  await until(() => !isAlive(pid) && !box.exists(".git/index.lock"), "git to end");
  expect(run(box, ...shellAgent(box)).reason).toBe("finished");
  expect([subjects(box), prompts(box, "T-01").length]).toEqual([["T-01: task 1"], builds]);
  expect(box.read(REPORT)).toContain(`| ${box.git("rev-parse", "HEAD").slice(0, 7)} |`);
});

test.each([
  ["before", 1],
  ["after", 2],
])("a Ctrl-C that ends git too, just %s the builder, loses no plan and lets no edit stand", (_, nth) => {
  const box = runProject({ tasks: fileTasks(1) });
  const count = `${box.base}/count`;
  const killer = `case "$*" in *--ignore-errors) echo >> ${count}; [ $(wc -l < ${count}) -eq ${nth} ] && kill -INT $PPID $$;; esac`;
  box.write(`${box.base}/bin/git`, `#!/bin/sh\n${killer}\nexec '${Bun.which("git")}' "$@"\n`);
  box.exec("chmod", "+x", `${box.base}/bin/git`);
  box.env.PATH = `${box.base}/bin:${box.env.PATH}`;
  const builder = `[ $N = 1 ] && specflo task note T-01 --text Forged; touch T-01`;
  const argv = [...shellAgent(box, { builder }), "--once"];
  expect([run(box, ...argv).reason, run(box, ...argv).reason]).toEqual(["interrupted", "once"]);
  expect(box.read(PLAN)).not.toContain("Forged");
});

test("a killed builder's edits to the plan are undone even where a person has edited it since", async () => {
  const extra = "specflo task add --text Extra --acceptance More --check true --from REQ-01";
  const cheat = `rm ${BRAINSTORM}; specflo task edit T-02 --check true; ${extra}; specflo task note T-02 --text Forged`;
  const { box, argv, child, done } = await hungRun([], cheat);
  const seen = () => JSON.parse(box.read(".specflo/runs/main.json")).seen;
  await until(() => seen() && box.git("show", `${seen()}:${PLAN}`).includes("Forged"), "the run to see the edit");
  expect(box.ok("run", "--dry-run", ...argv)).toContain("It would not start: A run of demo is under way");
  child.kill("SIGKILL");
  await done;
  await Bun.sleep(1600);
  expect(box.json("status").next_step).toContain("If that run was killed, `specflo run`");
  box.ok("task", "note", "T-02", "--text", "Mind the gap");
  box.ok("task", "drop", "T-03", "--reason", "Not mine");
  const preview = jsonLines(box.ok("run", "--dry-run", "--json", ...argv)).at(-1);
  expect(preview).toMatchObject({ recovers: true, obstacles: [], tasks: [{ id: "T-02" }] });
  expectCarriedOn(box, argv);
  expect(box.read(PLAN)).toContain("Mind the gap");
  expect(box.exists(BRAINSTORM)).toBe(true);
  expect(box.read(PLAN)).not.toMatch(/Forged|Check: true[^#]*### T-03/);
  expect(box.git("show", `${refs(box)[0]}:${PLAN}`)).toMatch(/Forged[\s\S]*Mind the gap/);
});
