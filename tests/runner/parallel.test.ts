import { expect, test } from "bun:test";
import { buildProject } from "../support/projects.ts";
import { sandbox, sandboxAt } from "../support/sandbox.ts";
import {
  codeChanges,
  fileTasks,
  ledgerSteps,
  progress,
  prompts,
  refs,
  run,
  runProject,
  shellAgent,
  subjects,
} from "./rig.ts";

/** No builder gets past this until `count` of them are at work at once. */
const meet = (count) =>
  `touch "$OUT/at.$SPECFLO_TASK"; until [ $(ls "$OUT"/at.* | wc -l) -ge ${count} ]; do sleep 0.02; done`;

test("independent tasks are built at once in worktrees that were set up, and land as one line of commits", () => {
  const tasks = [...fileTasks(4), { check: "test -f T-05 -a -f T-01", "depends-on": "T-01" }];
  const box = runProject({ tasks, config: { worktree_setup: "touch prepared" } });
  const builder = `${meet(4)}; test -f prepared && pwd > "$SPECFLO_TASK"`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "4").reason).toBe("finished");
  expect(subjects(box).sort()).toEqual([1, 2, 3, 4, 5].map((n) => `T-0${n}: task ${n}`));
  expect(new Set([1, 2, 3, 4].map((n) => box.read(`T-0${n}`))).size).toBe(4);
  expect(box.exists("prepared")).toBe(false);
  expect(codeChanges(box)).toBe("");
  expect(box.git("worktree", "list").split("\n")).toHaveLength(1);
});

test("tasks that all change one line land in turn, however few attempts they have", () => {
  const tasks = [1, 2, 3].map((n) => ({ check: `grep -q T-0${n} app.txt` }));
  const box = runProject({ tasks, config: { run_attempts: 1 } });
  const builder = `${meet(3)}; echo "$SPECFLO_TASK" >> app.txt`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "3").reason).toBe("finished");
  expect(box.git("show", "HEAD:app.txt").split("\n").sort()).toEqual(["T-01", "T-02", "T-03", "one"]);
  expect(refs(box)).toHaveLength(2);
  const [{ task }] = ledgerSteps(box, "attempt-failed");
  expect(prompts(box, task)[1]).toContain(`git show refs/specflo/demo/${task}/1`);
});

test("tasks that change different lines of one file both land at their first attempt", () => {
  const tasks = [{ check: "grep -q first app.txt" }, { check: "grep -q last app.txt" }];
  const box = runProject({ tasks, files: { "app.txt": "a\nb\nc\nd\ne\n" } });
  const builder = `${meet(2)}; [ $SPECFLO_TASK = T-01 ] && edit=s/a/first/ || edit=s/e/last/; sed $edit app.txt > new; mv new app.txt`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("finished");
  expect([box.git("show", "HEAD:app.txt"), refs(box)]).toEqual(["first\nb\nc\nd\nlast", []]);
});

test("a task whose check passes alone but fails on top of what has landed does not land", () => {
  const tasks = [{ check: "test -f T-01" }, { check: "test -f T-02 -a ! -f T-01" }];
  const box = runProject({ tasks, config: { run_attempts: 1 } });
  const landed = `until git log main --format=%s | grep -q T-01; do sleep 0.02; done`;
  const builder = `${meet(2)}; [ $SPECFLO_TASK = T-01 ] || ${landed}; touch "$SPECFLO_TASK"`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("blocked");
  expect(subjects(box)).toEqual(["T-01: task 1"]);
  expect(box.git("ls-tree", "--name-only", "refs/specflo/demo/T-02/1", "T-02")).toBe("T-02");
});

test("a person's edits in the main tree are neither committed nor overwritten", () => {
  const box = runProject({
    tasks: [{ check: "test -f T-01" }, { check: "grep -q two app.txt", "depends-on": "T-01" }],
  });
  const builder = `echo mine > ${box.root}/app.txt; [ $SPECFLO_TASK = T-01 ] && touch T-01 || echo two > app.txt`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("human-gate");
  expect([box.read("app.txt"), box.git("show", "HEAD:app.txt")]).toEqual(["mine\n", "one"]);
  expect(box.git("show", "refs/specflo/demo/T-02/1:app.txt")).toBe("two");
  expect(progress(box)).toEqual(["done", "pending"]);
});

test("a task that a person blocks while it is built does not land, and stays blocked", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const builder = `specflo -C ${box.root} task block T-01 --reason Wait; touch T-01`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("human-gate");
  expect([progress(box), subjects(box), refs(box).length]).toEqual([["blocked"], [], 1]);
});

test("a failed worktree_setup stops the run with its output before any agent starts", () => {
  const box = runProject({ tasks: fileTasks(2), config: { worktree_setup: "echo no network; false" } });
  expect(run(box, ...shellAgent(box), "--jobs", "2")).toMatchObject({ code: 1, reason: "error", output: "no network" });
  expect(prompts(box, "T-01")).toEqual([]);
  expect(progress(box)).toEqual(["pending", "pending"]);
});

test.each(["1", "2"])("a root below the top of the repo is built there, with --jobs %s", (jobs) => {
  const repo = sandbox({ git: true, init: false, files: { "my app/a.txt": "" } });
  const box = { ...sandboxAt(repo.path("my app"), repo.env), base: repo.base };
  box.ok("init");
  buildProject(box, { tasks: fileTasks(2) });
  expect(run(box, ...shellAgent(box), "--jobs", jobs).reason).toBe("finished");
  expect(repo.git("ls-files", "*T-0?")).toBe("my app/T-01\nmy app/T-02");
});
