import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { add, BRAINSTORM, DIR, finish, PLAN, passReview, project, SPEC } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

test("a feature goes from init to a completed project in a real git repo, refused at each gate until it is ready", () => {
  const box = sandbox({ git: true });
  const refusal = () => {
    const { code, stdout } = box.run("advance", "--json");
    expect(code).toBe(1);
    return JSON.parse(stdout).issues.join("\n");
  };
  box.ok("new", "Demo");
  expect(refusal()).toContain("No decision");
  expect(box.ok("decision", "add", "--text", "Greet in English")).toBe("Recorded D-01\n");
  expect(refusal()).toContain("Out of scope / Deferred");
  box.ok("section", "set", "brainstorm", "out of scope", "--stdin", { stdin: "- Other languages\n" });
  expect(box.json("advance")).toMatchObject({
    advanced: true,
    from: "brainstorm",
    to: "spec",
    checkpoint: `${DIR}/checkpoint.md`,
  });
  expect(box.json("spec", "start")).toEqual({ path: box.path(SPEC), created: false });

  box.ok("requirement", "add", "--text", "It greets", "--acceptance", "greeting.txt says hello", "--from", "D-01");
  expect(refusal()).toContain("In scope");
  for (const section of ["In scope", "Out of scope"]) box.ok("section", "set", "spec", section, "--text", "Some");
  box.ok("advance");
  expect(refusal()).toContain("no task");
  box.ok(
    "task",
    "add",
    "--text",
    "Write it",
    "--acceptance",
    "It is there",
    "--check",
    "grep hello greeting.txt",
    "--from",
    "REQ-01",
  );
  box.ok("advance");

  expect(refusal()).toContain("T-01");
  expect(box.ok("task", "start", "T-01")).toBe("T-01 -> in_progress\n");
  expect(box.run("task", "done", "T-01").code).toBe(1);
  box.write("greeting.txt", "hello\n");
  expect(box.json("task", "done", "T-01")).toMatchObject({
    progress: "done",
    proof: "proven",
    checks: [{ red_then_green: true }],
  });
  box.commit("Greet");
  expect(refusal()).toContain("review start");
  passReview(box);
  expect(box.json("status").review).toMatchObject({
    rounds: 1,
    passing: true,
    sha: box.git("rev-parse", "--short", "HEAD"),
  });
  expect(box.ok("advance")).toContain("Completed project demo");

  expect(box.json("status")).toMatchObject({ phase: "execute", status: "complete", proof: { proven: 1 } });
  expect(box.json("advance")).toEqual({ advanced: false, from: "execute", to: null, complete: true });
  expect(box.read(SPEC)).toMatch(/---\n\n> Complete \(\d{4}-\d\d-\d\d\)\..*\n\n# Spec: Demo/);
  expect(box.git("status", "--porcelain", "--untracked-files=all")).not.toMatch(/locks|logs/);
});

test("entries are written in the Python specflo's layout, and superseding marks the old one", () => {
  const box = project({
    phase: "plan",
    decisions: [{}, {}],
    milestones: [{ exit: ["a", "b"] }],
    tasks: [{}, { "depends-on": "T-01" }],
  });
  const flags = {
    text: "New",
    acceptance: "A",
    verify: "V",
    from: "REQ-01",
    files: "x.ts",
    scope: "Small",
    supersedes: "T-01",
    milestone: "M-01",
  };
  const added = box.json("task", "add", ...Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]));
  expect(added).toMatchObject({
    id: "T-03",
    implements: ["REQ-01"],
    depends_on: [],
    supersedes: "T-01",
    milestone: "M-01",
    dependents: ["T-02"],
  });
  const plan = box.read(PLAN);
  expect(plan).toContain("## Milestones\n\n### M-01 — milestone 1\n- Exit:\n  - a\n  - b\n\n## Tasks\n");
  expect(plan).toContain("- Progress: pending\n- Status: superseded by T-03\n- Superseded by: T-03\n");
  expect(plan).toContain(
    "### T-03 — New\n- Acceptance: A\n- Verify: V\n- Implements: REQ-01\n- Files: x.ts\n- Scope: Small\n- Supersedes: T-01\n- Milestone: M-01\n- Progress: pending\n- Status: active\n\n## Open",
  );
  expect(box.read(BRAINSTORM)).toContain("### D-01 — decision 1\n- Rationale: —\n- Status: active\n");
  expect(box.json("task", "rewire", "--from", "T-01", "--to", "T-03")).toEqual({
    from: "T-01",
    to: "T-03",
    rewired: ["T-02"],
  });
  expect(box.json("task", "list", "--all").tasks.map(({ status }) => status)).toEqual([
    "superseded",
    "active",
    "active",
  ]);

  box.ok("requirement", "add", "--text", "t", "--acceptance", "a", "--from", "D-01", "--from", "d-2");
  expect(box.read(SPEC)).toContain("- Derives from: D-01, D-02\n");
});

test("a bad reference is a refusal and a missing flag a usage error, and neither writes", () => {
  const box = project({ phase: "plan", requirements: [{}] });
  add(box, "requirement", [{ supersedes: "REQ-01" }]);
  const saved = box.read(PLAN);
  const task = ["task", "add", "--text", "t", "--acceptance", "a", "--verify", "v", "--json"];
  for (const flags of [
    ["--from", "REQ-01"],
    ["--from", "REQ-09"],
    ["--from", "REQ-02", "--depends-on", "T-02"],
    ["--from", "REQ-02", "--milestone", "M-01"],
  ]) {
    expect(box.run(...task, ...flags)).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringMatching(/^error: .*\ncode: invalid-input\n$/),
    });
  }
  expect(box.run(...task)).toMatchObject({ code: 2, stderr: expect.stringContaining("--from") });
  expect(box.read(PLAN)).toBe(saved);
});

test("status, task show, next and the reseed all name the task in progress", () => {
  const box = project({ tasks: [{}, {}] });
  box.ok("task", "start", "T-02");
  expect(box.json("status").next_step).toContain("T-02");
  expect([box.json("task", "show").task.id, box.json("next").task.id]).toEqual(["T-02", "T-02"]);
  expect(box.ok("hook", "reseed", "--continue")).toContain("## Current task brief\nT-02");
  expect(box.read(`${DIR}/checkpoint.md`)).toBe(box.ok("checkpoint"));
  expect(box.read(`${DIR}/checkpoint.md`)).toContain("Finish T-02");
});

test("a task with open dependencies starts only by force, which is recorded; before execute it starts with a note", () => {
  const box = project({ phase: "plan", tasks: [{}, { "depends-on": "T-01" }] });
  expect(box.run("task", "start", "T-02")).toMatchObject({ code: 1, stderr: expect.stringContaining("T-01") });
  expect(box.run("task", "start", "T-02", "--force")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("plan phase"),
  });
  expect(box.json("log", "T-02").events).toMatchObject([{ event: "transition", forced: true }]);
  expect(box.run("task", "done", "T-01").stderr).toContain("task start T-01");
});

test("milestones order the work, and a finished one is a boundary until the next begins", () => {
  const box = project({
    milestones: [{ exit: "first works" }, { exit: "x" }],
    tasks: [{ milestone: "M-02" }, { milestone: "M-01" }],
  });
  expect(box.json("status")).toMatchObject({
    progress: { next_actionable: ["T-02", "T-01"] },
    milestone: { id: "M-01", done: 0, total: 1 },
  });
  expect(box.json("task", "show", "T-01").working_ahead).toBe(true);
  finish(box, "T-02");
  expect(box.json("status").boundary).toEqual({
    id: "M-01",
    title: "milestone 1",
    exit_items: ["first works"],
    all_complete: false,
  });
  expect(box.json("milestone", "show", "m-1")).toMatchObject({
    complete: true,
    members: [{ id: "T-02", progress: "done" }],
    reqs: ["REQ-01"],
  });
  box.ok("task", "start", "T-01");
  expect(box.json("status")).not.toHaveProperty("boundary");
  box.ok("task", "done");
  expect(box.json("task", "show")).toMatchObject({ task: null, boundary: { id: "M-02", all_complete: true } });
  expect(box.json("milestone", "list").current).toBeNull();
});

test("shelved and complete projects take no changes, and say how to go on", () => {
  const box = project();
  expect(box.json("shelve", "--reason", "Later")).toEqual({ slug: "demo", status: "shelved", reason: "Later" });
  for (const args of [
    ["task", "start", "T-01"],
    ["decision", "add", "--text", "x"],
    ["advance"],
    ["reopen"],
    ["review", "start"],
  ]) {
    expect(box.run(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining("specflo resume") });
  }
  box.ok("new", "Other");
  expect(box.json("resume", "Demo")).toEqual({ slug: "demo", status: "active" });
  finish(box, "T-01");
  passReview(box);
  box.ok("advance");
  for (const args of [["task", "reopen", "T-01"], ["shelve"]])
    expect(box.run(...args).stderr).toContain("specflo reopen");

  const saved = box.read(PLAN);
  expect(box.run("reopen", "execute").code).toBe(1);
  expect(box.json("reopen", "brainstorm")).toMatchObject({
    from: "execute",
    to: "brainstorm",
    stale: ["spec.md", "plan.md"],
    affected: ["REQ-01", "T-01"],
  });
  expect(box.json("status").status).toBe("active");
  expect(box.read(PLAN)).toBe(saved);
});

test("a review round stays open until it has a verdict, and its number is never used again", () => {
  const box = project({ files: { "report.md": "One nit.\n" } });
  finish(box, "T-01");
  expect(box.run("review", "done", "--verdict", "ready-to-merge").stderr).toContain("review start");
  expect([1, 2].map(() => box.json("review", "start").created)).toEqual([true, false]);
  expect(box.read(`${DIR}/review-1.md`)).toStartWith(
    "---\nround: 1\nverdict: ''\ndate: ''\nsha: ''\nreason: ''\n---\n\n# Review round 1\n",
  );
  for (const verdict of ["fine", "waived"]) expect(box.run("review", "done", "--verdict", verdict).code).toBe(1);
  box.ok("review", "done", "--verdict", "changes-requested", "--file", "report.md");
  expect(box.read(`${DIR}/review-1.md`)).toEndWith("---\n\nOne nit.\n");
  expect(box.json("validate", "execute").ready).toBe(false);
  expect(box.json("checkpoint").read_first).toContain(`${DIR}/review-1.md`);

  rmSync(box.path(`${DIR}/review-1.md`));
  expect(box.json("review", "start").path).toEndWith("review-2.md");
  box.replace(`${DIR}/review-2.md`, "## Findings", "## Findings\nMine");
  expect(box.run("review", "done", "--verdict", "ready-to-merge", "--file", "report.md").code).toBe(1);
  box.ok("review", "done", "--verdict", "waived", "--reason", "Docs only");
  expect(box.json("validate", "execute").ready).toBe(true);
});
