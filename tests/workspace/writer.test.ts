import { expect, test } from "bun:test";
import { readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { tryLock } from "../../src/core/workspace/lock.ts";
import { BINARY } from "../support/environment.ts";
import { testWith } from "../support/programs.ts";
import { DIR, PLAN, project } from "../support/projects.ts";

test("32 parallel adds all succeed, with distinct IDs", async () => {
  const box = project({ phase: "brainstorm" });
  const runs = await Promise.all(
    Array.from({ length: 32 }, (_, n) => box.start("decision", "add", "--text", `n${n}`, "--json").done),
  );
  expect(runs.map(({ code }) => code)).toEqual(Array(32).fill(0));
  const stored = new Map(box.json("decision", "list").decisions.map(({ id, text }) => [id, text]));
  expect(runs.map(({ stdout }) => stored.get(JSON.parse(stdout).id))).toEqual(runs.map((_, n) => `n${n}`));
  expect(stored.size).toBe(33);
});

test("a write waits for the lock while reads go on", async () => {
  const box = project({ phase: "brainstorm" });
  const release = tryLock(box.path(".specflo/locks/workspace.db"), 0);
  const { done } = box.start("decision", "add", "--text", "late");
  await Bun.sleep(200);
  expect(box.json("decision", "list").decisions).toHaveLength(1);
  release();
  expect((await done).stdout).toBe("Recorded D-02\n");
});

const withStrace = testWith("strace", "install strace with your package manager");

/** Runs specflo and kills it, as `kill -9` would, on entering its nth call of a kind. Returns whether it died. */
function killedAt(box, calls, nth, ...args) {
  return (
    box.exec(
      Bun.which("strace"),
      "-f",
      "-o",
      "/dev/null",
      "-e",
      `inject=${calls}:signal=KILL:when=${nth}`,
      BINARY,
      ...args,
    ).code !== 0
  );
}

withStrace(
  "kill -9 at any step of a change to several files leaves each whole, and the next write completes or ignores it",
  () => {
    const box = project({ phase: "spec", git: true });
    box.commit("At the gate");
    const outcomes = new Set();
    for (const calls of ["fsync", "/^rename"]) {
      for (let nth = 1; killedAt(box, calls, nth, "advance"); nth++) {
        expect(box.json("requirement", "list").requirements).toHaveLength(1);
        box.ok("decision", "add", "--text", "The lock is free");
        const { phase } = box.json("status");
        const marks = [
          box.exists(PLAN),
          box.read(`${DIR}/spec.md`).includes("Approved"),
          box.ok("log").includes("spec -> plan"),
        ];
        expect(marks).toEqual(Array(3).fill(phase === "plan"));
        expect(box.git("status", "--porcelain", "--untracked-files=all")).not.toContain("specflo-tmp");
        outcomes.add(phase);
        box.git("reset", "-q", "--hard");
        box.git("clean", "-qfd");
      }
      box.git("reset", "-q", "--hard");
      box.git("clean", "-qfd");
    }
    expect([...outcomes].sort()).toEqual(["plan", "spec"]);
  },
);

withStrace("completing a change that was cut short never overwrites what a person has edited since", () => {
  const box = project({ phase: "spec" });
  expect(killedAt(box, "/^rename", 2, "advance")).toBe(true);
  box.replace(`${DIR}/spec.md`, "It can be seen", "My own words");
  box.ok("decision", "add", "--text", "Later");
  expect(box.read(`${DIR}/spec.md`)).toContain("My own words");
});

withStrace("a full disk is a clear error that loses nothing", () => {
  const box = project();
  const saved = box.read(PLAN);
  const { code, stderr } = box.exec(
    Bun.which("strace"),
    "-f",
    "-o",
    "/dev/null",
    "-e",
    "inject=fsync:error=ENOSPC",
    BINARY,
    "task",
    "start",
    "T-01",
  );
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^error: .*disk space[^\n]*\n$/)]);
  expect(box.read(PLAN)).toBe(saved);
  expect(readdirSync(box.path(DIR)).filter((name) => name.endsWith("tmp"))).toEqual([]);
});

test("a derived file that is a symlink is replaced, not written through", () => {
  const box = project({ files: { precious: "mine" } });
  rmSync(box.path(`${DIR}/checkpoint.md`));
  symlinkSync(box.path("precious"), box.path(`${DIR}/checkpoint.md`));
  box.ok("task", "start", "T-01");
  expect(box.read("precious")).toBe("mine");
});

test("reading writes nothing and runs nothing from the repo", () => {
  const box = project({
    git: true,
    config: { test_command: "touch ran" },
    tasks: [{ check: "touch ran", verify: "touch ran" }],
  });
  box.git("config", "core.fsmonitor", "touch ran; false");
  rmSync(box.path(".specflo/locks"), { recursive: true });
  const stamps = () =>
    readdirSync(box.root, { recursive: true }).map((path) => `${path} ${statSync(box.path(path)).mtimeMs}`);
  const before = stamps();
  const reads = [
    "status",
    "next",
    "list",
    "guide",
    "trace",
    "log",
    "task list",
    "task show",
    "validate execute",
    "review brief",
    "hook reseed",
    "config list",
    "doc show plan",
  ];
  for (const read of reads) expect(box.run(...read.split(" "), "--json").stdout).toStartWith("{");
  expect(stamps()).toEqual(before);
});

test("a closed pipe is not an error", () => {
  const box = project({ phase: "plan", tasks: Array(2000).fill({}) });
  const { stdout, stderr } = box.exec("sh", "-c", '{ specflo doc show plan; echo "exit $?" >&2; } | head -n 1');
  expect([stdout, stderr]).toEqual(["---\n", "exit 0\n"]);
});
