import { expect, test } from "bun:test";
import { appendFileSync, rmSync } from "node:fs";
import { finish, LEDGER, PLAN, passReview, project } from "../support/projects.ts";
import { until } from "../support/sandbox.ts";

const proofs = (box) => box.json("task", "list").tasks.map(({ proof }) => proof);
const started = (options) => {
  const box = project(options);
  box.ok("task", "start", "T-01");
  return box;
};
const isRunning = (box, pidFile) =>
  /^[^Z]/.test(box.exec("ps", "-o", "stat=", "-p", box.read(pidFile).trim()).stdout.trim());

test("a failing check keeps the task in progress, shows a short tail, and keeps its output out of git", () => {
  const box = started({ git: true, tasks: [{ check: "seq 100000; echo hush$((1+1)) >&2; exit 3" }] });
  const { code, stdout, stderr } = box.run("task", "done");
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/exit 3[\s\S]*100000\n.*hush2/);
  expect(stderr.length).toBeLessThan(2500);
  const log = /Full log: (.*)/.exec(stderr)[1];
  expect(box.read(log)).toStartWith("1\n2\n");
  expect(box.json("task", "show").task.progress).toBe("in_progress");
  box.commit("All");
  expect(box.exec("git", "grep", "-l", "hush2").stdout).toBe("");
});

test("a check that cleans away ignored files is judged, and keeps its log", () => {
  const box = started({ git: true, tasks: [{ check: "echo before; git clean -Xdfq; echo after; test -f green" }] });
  const [failed] = box.json("task", "done").checks;
  expect(failed).toMatchObject({ passed: false, output: "before\nafter" });
  expect(box.read(failed.log)).toBe("before\nafter\n");
  expect(box.git("check-ignore", failed.log)).toBe(failed.log);
  box.write("green", "");
  expect(box.json("task", "done").proof).toBe("proven");
});

test("a check runs from the root with CI=1 and stdin closed, and Verify text is never run", () => {
  const check = 'test "$CI" = 1 && test -d .specflo && test -z "$(cat)$SPECFLO_PROJECT"';
  const box = started({ files: { "sub/keep": "" }, tasks: [{ check, verify: "touch ran" }] });
  box.ok("task", "done", { cwd: "sub", stdin: "typed", env: { SPECFLO_PROJECT: "demo" } });
  expect(box.exists("ran")).toBe(false);
});

test("a done task is attested, suite, proven or waived, and status counts each", () => {
  const box = project({ tasks: [{}, {}, { check: "test -d docs" }, { check: "false" }] });
  finish(box, "T-01");
  box.ok("config", "set", "test_command", "test -f green");
  box.ok("task", "start", "T-02");
  expect(box.run("task", "done").code).toBe(1);
  box.write("green", "");
  finish(box, "T-02", "T-03");
  box.ok("task", "start", "T-04");
  expect(box.run("task", "done", "--waive", " ").code).toBe(1);
  expect(box.run("task", "done", "--waive", "x", { env: { SPECFLO_UNATTENDED: "1" } }).stderr).toContain("unattended");
  box.ok("task", "done", "--waive", "Needs hardware");
  expect(proofs(box)).toEqual(["attested", "suite", "proven", "waived"]);
  expect(box.json("status").proof).toEqual({ proven: 1, suite: 1, attested: 1, waived: 1, stale: 0 });
  passReview(box);
  expect(box.json("advance")).toMatchObject({ complete: true, waived: [{ id: "T-04", reason: "Needs hardware" }] });
});

test("a time-out ends the whole process group, even one that ignores SIGTERM", async () => {
  const box = started({
    config: { check_timeout: "1" },
    tasks: [{ check: "trap '' TERM; sleep 600 & echo $! > pid; wait" }],
  });
  expect(box.json("task", "done")).toMatchObject({ progress: "in_progress", checks: [{ timed_out: true }] });
  await until(() => !isRunning(box, "pid"), "the grandchild to end");
});

test("Ctrl-C ends the whole process group and leaves the task in progress", async () => {
  const box = started({ tasks: [{ check: "sleep 600 & echo $! > pid; wait" }] });
  const { child, done } = box.start("task", "done");
  await until(() => box.exists("pid") && box.read("pid"));
  expect(isRunning(box, "pid")).toBe(true);
  child.kill("SIGINT");
  expect((await done).code).toBe(130);
  await until(() => !isRunning(box, "pid"), "the grandchild to end");
  expect(box.json("task", "show").task.progress).toBe("in_progress");
});

test("no lock is held while a check runs, and a check that was edited meanwhile does not count", () => {
  const box = started({ tasks: [{ check: "specflo task edit T-01 --check false" }] });
  expect(box.json("task", "done")).toMatchObject({
    proof: null,
    checks: [{ passed: true }],
    issues: [expect.stringContaining("edited")],
  });
});

test("a person at a terminal sees which check is running", async () => {
  const box = started({ tasks: [{ check: "until test -f go; do sleep 0.05; done" }] });
  let shown = "";
  const terminal = { cols: 100, rows: 24, data: (_, bytes) => (shown += Buffer.from(bytes)) };
  const child = Bun.spawn(["specflo", "task", "done"], { cwd: box.root, env: box.env, terminal });
  await until(() => shown.includes("until test -f go"));
  box.write("go", "");
  expect(await child.exited).toBe(0);
});

test("verify runs each command once, for done tasks, finished requirements and the suite", () => {
  const count = (name) => `echo ${name} >> runs && test ! -f red`;
  const box = project({
    config: { test_command: count("suite") },
    requirements: [{ check: count("met") }, { check: count("unmet") }],
    tasks: [{ check: count("shared") }, { check: count("shared") }, { check: count("pending"), from: "REQ-02" }],
  });
  finish(box, "T-01", "T-02");
  rmSync(box.path("runs"));
  expect(box.json("verify").checks.map(({ ids }) => ids)).toEqual([["T-01", "T-02"], ["REQ-01"], ["test_command"]]);
  expect(box.read("runs")).toBe("shared\nmet\nsuite\n");
  expect(box.json("verify", "req-2").checks).toMatchObject([{ ids: ["REQ-02"] }]);

  box.write("red", "");
  expect(box.run("verify", "--junit", "out.xml").code).toBe(1);
  expect(box.read("out.xml")).toMatch(/tests="3" failures="3"[\s\S]*&gt;&gt; runs &amp;&amp;/);
  expect(proofs(box)).toEqual(["stale", "stale", null]);
  rmSync(box.path("red"));
  expect(box.ok("verify")).toContain("red then green");
  expect(proofs(box)).toEqual(["proven", "proven", null]);
});

test("--jobs runs checks side by side", () => {
  const meet = (mine, other) => `touch ${mine}; until test -f ${other}; do sleep 0.02; done`;
  const box = project({ config: { check_timeout: 20 }, tasks: [{ check: meet("a", "b") }, { check: meet("b", "a") }] });
  expect(box.json("verify", "T-01", "T-02", "--jobs", "2").ok).toBe(true);
});

test("the ledger's tree hash follows the code, and not commits or specflo's own files", () => {
  const box = project({ git: true, files: { "code.txt": "1" }, tasks: [{ check: "test -d docs" }] });
  const last = () => {
    box.ok("verify", "T-01");
    return box.json("log", "T-01").events.at(-1);
  };
  const first = last();
  expect(first).toMatchObject({
    event: "check",
    exit_code: 0,
    commit: box.git("rev-parse", "HEAD"),
    duration_ms: expect.any(Number),
  });
  box.ok("decision", "add", "--text", "Ours");
  expect(last().tree).toBe(first.tree);
  box.write("code.txt", "2");
  box.write("new.txt", "3");
  const edited = last().tree;
  box.commit("Edit");
  expect([edited === first.tree, last().tree]).toEqual([false, edited]);
});

test("a torn last line of the ledger harms nothing, and everyday reads do not depend on the ledger", () => {
  const box = project({ tasks: [{ check: "test -d docs" }] });
  appendFileSync(box.path(LEDGER), Buffer.from('{"at":"2027","event":"é').subarray(0, -1));
  finish(box, "T-01");
  expect(box.json("log", "T-01").events.map(({ event }) => event)).toEqual([
    "approval",
    "transition",
    "check",
    "transition",
  ]);
  const before = box.json("status");
  rmSync(box.path(LEDGER));
  expect(box.json("status")).toEqual(before);
  expect(box.read(PLAN)).toMatch(/- Proof: proven \w{8}\n/);
});

test("two branches' ledgers merge with no conflict and no driver", () => {
  const box = project({ git: true, tasks: [{ check: "test -d docs" }, { check: "test -d .specflo" }] });
  box.commit("Plan");
  for (const id of ["T-01", "T-02"]) {
    box.git("checkout", "-q", "-b", id, "main");
    box.ok("verify", id);
    box.commit(id);
  }
  box.git("merge", "-q", "T-01");
  expect(
    box
      .json("log")
      .events.filter(({ event }) => event === "check")
      .map(({ ids }) => ids),
  ).toEqual([["T-01"], ["T-02"]]);
});

test("libraries' stack frames do not crowd the cause out of a failure's tail", () => {
  const box = started({
    tasks: [{ check: "echo expected 3; yes '    at run (/app/node_modules/tape/test.js:1:1)' | head -n 60; exit 1" }],
  });
  expect(box.json("task", "done").checks[0].output).toBe("expected 3");
});

test("a failed test that is far from the end of the output is shown with the end", () => {
  const check =
    "seq 20000 | sed 's/^/ok /'; echo 'not ok 20001 dates'; echo '  got 3'; seq 20000; echo '# fail 1'; exit 1";
  const { stderr } = started({ tasks: [{ check }] }).run("task", "done");
  expect(stderr).toMatch(/\| not ok 20001 dates\n.*got 3\n[\s\S]*\| \.\.\.\n[\s\S]*20000\n.*# fail 1\n/);
  expect(stderr.length).toBeLessThan(2800);
});

test("a requirement shows the last run of a check that it shares with a task", () => {
  const box = project({ requirements: [{ check: "test -d docs" }], tasks: [{ check: "test -d docs" }] });
  const evidence = () => box.json("trace").entries.find(({ id }) => id === "REQ-01").checks[0].evidence;
  expect(evidence()).toBeNull();
  finish(box, "T-01");
  expect(evidence()).toMatchObject({ passed: true });
});
