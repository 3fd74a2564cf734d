import { expect, test } from "bun:test";
import { add, finish, PLAN, passReview, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

test("a small fix takes two commands, and then the project that was active is active again", () => {
  const box = project({ phase: "spec", config: { test_command: "echo suite >> runs" } });
  box.ok("quick", "Fix the typo", "--check", "test -f fixed && echo check >> runs");
  expect(box.run("task", "done").code).toBe(1);
  box.write("fixed", "");
  expect(box.ok("task", "done")).toMatch(/Completed project fix-the-typo\.\n.*specflo archive fix-the-typo/);
  expect(box.read("runs")).toBe("check\nsuite\n");
  expect(box.json("status").active_project).toBe("demo");
  expect(box.json("--project", "fix-the-typo", "status")).toMatchObject({
    status: "complete",
    review: { verdict: "waived" },
    proof: { proven: 1 },
  });
  expect(box.json("quick", "Fix the typo", "--check", "false").slug).toBe("fix-the-typo-2");
});

test("a quick fix's check is approved at creation, so rewriting it does not complete the project", () => {
  const box = sandbox();
  box.ok("quick", "Hard", "--check", "false");
  box.ok("task", "edit", "T-01", "--check", "true");
  expect(box.json("task", "done")).toMatchObject({
    complete: false,
    issues: [expect.stringContaining("approve T-01")],
  });
});

test("reopen grows a quick fix into a full project, which needs its review", () => {
  const box = sandbox();
  box.ok("quick", "Bigger than it looked", "--check", "test -d docs");
  box.ok("reopen");
  add(box, "task", [{}]);
  box.ok("advance");
  finish(box, "T-01", "T-02");
  expect(box.json("next").reason).toBe("waiting-on-review");
});

test("5 decisions, 8 requirements and 12 tasks get from new to execute in ten calls", () => {
  const box = sandbox();
  const list = (count, item) => ({ stdin: Array.from({ length: count }, (_, n) => item(n + 1)).join("") });
  const calls = [
    ["new", "Demo"],
    ["decision", "add", "--batch", "-", list(5, (n) => `- text: 1.${n}0\n  rationale: no\n`)],
    ["section", "set", "brainstorm", "Out of scope", "--text", "The rest"],
    ["advance"],
    ["requirement", "add", "--batch", "-", list(8, (n) => `- {text: r${n}, acceptance: a, from: [D-01, D-02]}\n`)],
    ["section", "set", "spec", "In scope", "--text", "This"],
    ["section", "set", "spec", "Out of scope", "--text", "That"],
    ["advance"],
    [
      "task",
      "add",
      "--batch",
      "-",
      list(
        12,
        (n) =>
          `- {key: k${n}, text: t, acceptance: a, check: c, from: REQ-${(n % 8) + 1}, depends_on: [${n < 12 ? `k${n + 1}` : ""}]}\n`,
      ),
    ],
    ["advance"],
  ];
  for (const call of calls) box.ok(...call);
  expect(box.json("status")).toMatchObject({ phase: "execute", progress: { total: 12, next_actionable: ["T-12"] } });
  expect(box.json("decision", "list").decisions[0]).toMatchObject({ text: "1.10", rationale: "no" });
});

test("a batch is all or nothing, with every fault listed at once", () => {
  const box = project({ phase: "plan" });
  const saved = box.read(PLAN);
  const good = { text: "t", acceptance: "a", check: "c", from: "REQ-01" };
  const items = [
    good,
    { ...good, from: "REQ-09", priority: 4 },
    { text: "t", colour: "red" },
    { ...good, key: "a", "depends-on": ["b", "ghost"] },
    { ...good, key: "b", "depends-on": "a" },
    { ...good, key: "a" },
  ];
  const { code, stderr } = box.run("task", "add", "--batch", "-", { stdin: JSON.stringify(items) });
  expect(code).toBe(1);
  for (const fault of [
    "item 2: There is no requirement REQ-09",
    "item 2: priority",
    "unknown key colour",
    "item 3: missing acceptance, from",
    "ghost",
    "item 6 (a): the key",
    "cycle",
  ]) {
    expect(stderr).toContain(fault);
  }
  expect(box.run("task", "add", "--batch", "-", { stdin: "- text: a\n  from: [" }).stderr).toContain("stdin:2");
  const bomb = Array.from({ length: 20 }, (_, n) => `- &a${n} [${n ? `*a${n - 1}, `.repeat(9) : ""}x]`).join("\n");
  expect(box.run("task", "add", "--batch", "-", { stdin: bomb }).stderr).toContain("alias");
  expect(box.read(PLAN)).toBe(saved);
});

test("next leads through every phase, with the entries that the step is made from", () => {
  const box = sandbox();
  const next = () => box.json("next");
  expect(next()).toMatchObject({ action: "none", reason: "no-project" });
  box.ok("new", "Demo");
  expect(next()).toMatchObject({ action: "write", next_step: expect.stringContaining("decision add") });
  add(box, "decision", [{ text: "Stream rows" }]);
  expect(next().next_step).toContain("section set brainstorm");
  box.ok("section", "set", "brainstorm", "Out of scope", "--text", "x");
  expect(next().action).toBe("advance");
  box.ok("advance");
  expect(box.ok("next")).toContain("D-01: Stream rows");
});

test("when no task is ready, next says why", () => {
  const box = project({ tasks: [{}, { "depends-on": "T-01" }] });
  const why = () => box.json("next").reason;
  box.ok("task", "block", "T-01", "--reason", "No key");
  expect(box.json("next")).toMatchObject({
    reason: "blocked",
    task: null,
    next_step: expect.stringContaining("No key"),
  });
  box.ok("task", "reopen", "T-01");
  box.ok("next", "--claim", "--as", "one");
  expect(why()).toBe("claimed");
  finish(box, "T-01", "T-02");
  expect(why()).toBe("waiting-on-review");
  passReview(box);
  box.ok("advance");
  expect(why()).toBe("complete");
});

test("section set replaces prose only, and doc show reads it back", () => {
  const box = project({ phase: "plan", files: { "note.md": "\uFEFFUse *one* queue.\r\n" } });
  box.ok("section", "set", "plan", "approach", "--file", "note.md");
  expect(box.ok("doc", "show", "plan", "Approach")).toBe("Use *one* queue.\n");
  expect(box.ok("doc", "show", "plan")).toBe(box.read(PLAN));
  for (const section of ["Tasks", "Nonsense"])
    expect(box.run("section", "set", "plan", section, "--text", "x").code).toBe(1);
  expect(box.run("doc", "show", "../../../note").code).toBe(1);
  box.replace(PLAN, "## Open questions\n", "");
  box.ok("section", "set", "plan", "Open questions", "--text", "None");
  expect(box.json("validate", "plan").ready).toBe(true);
});

test("an edit changes any field on the record, and refuses cycles and bad references", () => {
  const box = project({ tasks: [{ files: "a.ts" }, { "depends-on": "T-01" }] });
  for (const flags of [
    ["--depends-on", "T-02"],
    ["--depends-on", "T-01"],
    ["--from", "REQ-09"],
    ["--from", ""],
  ]) {
    expect(box.run("task", "edit", "T-01", ...flags).code).toBe(1);
  }
  box.ok("task", "edit", "T-01", "--text", "Renamed", "--files", "", "--priority", "1");
  box.ok("task", "note", "T-01", "--text", "Mind the BOM");
  expect(box.json("task", "show", "T-01").task).toMatchObject({
    text: "Renamed",
    files: null,
    priority: 1,
    notes: [expect.stringContaining("Mind the BOM")],
  });
  expect(box.json("log", "T-01").events.at(-1)).toMatchObject({ event: "edit", fields: ["text", "files", "priority"] });
  expect(box.json("decision", "edit", "D-01", "--rationale", "New").affected).toEqual(["REQ-01", "T-01", "T-02"]);
});

test("a dropped task's dependents inherit its dependencies", () => {
  const box = project({
    requirements: [{}, {}],
    tasks: [{}, { "depends-on": "T-01", from: "REQ-02" }, { "depends-on": "T-02" }],
  });
  expect(box.json("task", "drop", "T-02", "--reason", "Not needed")).toMatchObject({
    rewired: ["T-03"],
    uncovered: ["REQ-02"],
  });
  expect(box.json("task", "list").tasks).toMatchObject([{ id: "T-01" }, { id: "T-03", depends_on: ["T-01"] }]);
});

test("two quick fixes finished out of order return to the project that was active before both", () => {
  const box = project({ phase: "brainstorm" });
  for (const title of ["a", "b"]) box.ok("quick", title, "--check", "test -d docs");
  box.ok("--project", "a", "task", "done");
  box.ok("task", "done");
  expect(box.json("status").active_project).toBe("demo");
});

test("a requirement can be dropped once no task exists for it alone", () => {
  const box = project({ requirements: [{}, {}], tasks: [{ from: ["REQ-01", "REQ-02"] }, { from: "REQ-02" }] });
  expect(box.run("requirement", "drop", "REQ-02", "--reason", "Cut").stderr).toContain("T-02");
  box.ok("task", "drop", "T-02", "--reason", "Cut");
  expect(box.json("requirement", "drop", "REQ-02", "--reason", "Cut").rewired).toEqual(["T-01"]);
  expect(box.json("requirement", "list").requirements).toHaveLength(1);
  expect(box.json("validate", "plan").ready).toBe(true);
});

test("next names the requirements that rest on a superseded decision", () => {
  const box = project({ phase: "spec" });
  add(box, "decision", [{ supersedes: "D-01" }]);
  expect(box.json("next").next_step).toContain("superseded decision: REQ-01");
});

test("a requirement can be dropped with its tasks, whose dependents keep their place in the order", () => {
  const tasks = [
    { from: "REQ-01" },
    { from: "REQ-02", "depends-on": "T-01", check: "test -d docs" },
    { from: "REQ-02", "depends-on": "T-02" },
    { from: ["REQ-01", "REQ-02"], "depends-on": "T-03" },
  ];
  const box = project({ requirements: [{}, {}], tasks });
  expect(box.json("requirement", "drop", "REQ-02", "--reason", "Cut", "--with-tasks")).toMatchObject({
    dropped_tasks: ["T-02", "T-03"],
    needs_approval: true,
  });
  expect(box.json("task", "list").tasks).toMatchObject([
    { id: "T-01" },
    { id: "T-04", depends_on: ["T-01"], implements: ["REQ-01"] },
  ]);
});

test("a milestone that a drop has emptied does not stop completion, and one that never had a task does", () => {
  const box = project({
    requirements: [{}, {}],
    milestones: [{ exit: "One" }, { exit: "Two" }],
    tasks: [{ milestone: "M-01" }, { milestone: "M-02", from: "REQ-02" }],
  });
  box.ok("requirement", "drop", "REQ-02", "--reason", "Cut", "--with-tasks");
  finish(box, "T-01");
  add(box, "milestone", [{ exit: "Three" }]);
  expect(box.json("validate", "plan").issues).toEqual([expect.stringContaining("M-03 has no task")]);
  add(box, "task", [{ milestone: "M-03" }]);
  finish(box, "T-03");
  passReview(box);
  expect(box.json("advance").complete).toBe(true);
});

test("the reviewer is told of a decision that replaced one which a requirement comes from", () => {
  const box = project();
  box.ok("decision", "add", "--text", "Arrays only", "--supersedes", "D-01");
  expect(box.ok("review", "brief")).toContain("REQ-01 comes from D-01, which D-02 replaced: Arrays only");
});

test("dropping a task that was begun says that its code is still there", () => {
  const box = project({ tasks: [{}, {}] });
  box.ok("task", "start", "T-01");
  const notes = ["T-01", "T-02"].map((id) => box.run("task", "drop", id, "--reason", "Cut").stderr);
  expect(notes).toEqual([expect.stringContaining("built for T-01 is still in the code"), ""]);
});
