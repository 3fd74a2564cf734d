import { expect, test } from "bun:test";
import { finish, passReview, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { BAD, CONTRACT, contractText, forbidding, GOOD, journeyText, NO_STORAGE } from "./fixtures.ts";

const RULES = { [CONTRACT]: contractText([NO_STORAGE]), "src/a.ts": GOOD };
const guarded = (files = {}, options = {}) => project({ git: true, ...options, files: { ...RULES, ...files } });

test.each([true, false])(
  "task done fails on a violation that the task brought in, and not on old ones (git: %p)",
  (git) => {
    const box = guarded({ "src/old.ts": BAD }, { git });
    box.write("src/uncommitted.ts", BAD);
    box.ok("task", "start", "T-01");
    box.write("src/old.ts", `${GOOD}${BAD}localStorage.clear();\n`);
    if (git) box.commit("Work");
    const { code, stderr } = box.run("task", "done");
    expect(stderr.match(/src\/\S+/g)).toEqual(["src/old.ts:3:1:"]);
    expect(stderr).toContain("T-01 is not done: it breaks a contract");
    expect(code).toBe(1);
    box.write("src/old.ts", GOOD + BAD);
    expect(box.json("task", "done").progress).toBe("done");
  },
);

test("starting a task again does not make its violation old", () => {
  const box = guarded();
  box.ok("task", "start", "T-01");
  box.write("src/a.ts", BAD);
  box.ok("task", "reopen", "T-01");
  box.ok("task", "start", "T-01");
  expect(box.run("task", "done").code).toBe(1);
});

test("a copy of a baselined violation is still the task's", () => {
  const box = guarded({ "src/old.ts": BAD });
  box.ok("contract", "baseline");
  box.ok("task", "start", "T-01");
  box.write("src/old.ts", BAD + BAD);
  expect(box.run("task", "done").stderr).toContain("src/old.ts:2:1");
});

test("a fault that was there does not stop a task, and one that the task made does", () => {
  const box = guarded({ "docs/contracts/other.yml": "rules: [\n" }, { tasks: [{}, {}] });
  finish(box, "T-01");
  box.ok("task", "start", "T-02");
  box.write(CONTRACT, contractText([forbidding("/(/")]));
  const { stderr } = box.run("task", "done");
  expect(stderr).toContain("does not compile");
  expect(stderr).not.toContain("other.yml");
});

test("for a rule added during the task, what the last commit holds is old", () => {
  const box = project({ git: true, files: { "src/old.ts": BAD } });
  box.ok("task", "start", "T-01");
  box.write(CONTRACT, RULES[CONTRACT]);
  box.write("src/new.ts", BAD);
  expect(box.run("task", "done").stderr.match(/src\/\S+/g)).toEqual(["src/new.ts:1:1:"]);
});

test("a violation in a file that another task in progress lists is that task's", () => {
  const box = guarded({}, { tasks: [{ files: "src/a.ts" }, { files: "src/b.ts" }] });
  for (const id of ["T-01", "T-02"]) box.ok("task", "start", id);
  box.write("src/b.ts", BAD);
  expect([box.run("task", "done", "T-01").code, box.run("task", "done", "T-02").code]).toEqual([0, 1]);
});

test("an agent in a worktree is judged by its own code", () => {
  const box = guarded();
  box.commit("Plan");
  box.git("worktree", "add", "-q", "../linked");
  const there = { cwd: "../linked", env: { SPECFLO_DIRECTORY: box.root } };
  box.ok("task", "start", "T-01", there);
  box.write("../linked/src/a.ts", BAD);
  expect(box.run("task", "done", there).stderr).toContain("src/a.ts:1:1");
});

test("verify and completion judge the whole repo, and a waiver of the suite does not cover contracts", () => {
  const box = guarded({ "src/old.ts": BAD }, { tasks: [{ check: "test -f src/a.ts" }] });
  finish(box, "T-01");
  passReview(box);
  expect(box.run("verify", "--junit", "out.xml")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("src/old.ts:1:1"),
  });
  expect(box.read("out.xml")).toContain("AUTH-001");
  expect(box.run("verify", "T-01").code).toBe(0);
  expect(box.run("advance", "--waive", "Red already")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("src/old.ts:1:1"),
  });
  box.ok("contract", "baseline");
  expect(box.json("advance").complete).toBe(true);
});

test("a contracts folder that holds something else gates nothing", () => {
  const box = project({ files: { "docs/contracts/api.yaml": "openapi: 3.1.0\n" } });
  finish(box, "T-01");
  passReview(box);
  expect(box.json("advance").complete).toBe(true);
});

test("a task's brief names the rules that cover its files, new ones and folders too", () => {
  const box = guarded(
    {},
    { tasks: [{ files: "src/new.ts" }, { files: "src/" }, { files: "README.md, src/a.test.ts" }] },
  );
  expect(box.ok("task", "show", "T-01")).toContain("AUTH-001: Sessions stay out of localStorage");
  expect(["T-02", "T-03"].map((id) => box.json("task", "show", id).rules.length)).toEqual([1, 0]);
});

test("a journey's status comes from running its test, with or without a project", () => {
  const file = "e2e/it's $(late).sh";
  const files = {
    "docs/contracts/pay.yml": journeyText("J-PAY", "critical", { e2e_test_file: file }),
    "docs/contracts/later.yml": journeyText("J-LATER", "future"),
  };
  const box = sandbox({ files });
  expect(box.run("verify")).toMatchObject({ code: 1, stdout: expect.stringContaining("has no test") });
  box.write(file, "echo declined; exit 1");
  expect(box.run("verify")).toMatchObject({ code: 1, stdout: expect.stringContaining("journey_command") });
  box.ok("config", "set", "journey_command", 'sh "{file}"');
  expect(box.run("verify")).toMatchObject({ code: 1, stdout: expect.stringMatching(/FAIL {2}J-PAY.*\n.*declined/) });
  box.write(file, "exit 0");
  expect(box.json("verify", "j-pay")).toMatchObject({ ok: true, checks: [{ ids: ["J-PAY"] }] });
  expect(box.run("verify", "J-LATER").code).toBe(1);
});

test("a failing journey stops completion", () => {
  const files = {
    "docs/contracts/pay.yml": journeyText("J-PAY", "critical", { e2e_test_file: "pay.sh" }),
    "pay.sh": "exit 1",
  };
  const box = project({ files, config: { journey_command: "sh" } });
  finish(box, "T-01");
  passReview(box);
  expect(box.json("advance")).toMatchObject({ advanced: false, issues: [expect.stringContaining("J-PAY")] });
  box.write("pay.sh", "exit 0");
  expect(box.json("advance").complete).toBe(true);
});

test("trace follows covers_reqs, and reports dangling links and duplicates but not an index entry", () => {
  const meta = (id, covers_reqs) => ({ contract_meta: { id, covers_reqs } });
  const box = guarded({
    [CONTRACT]: contractText([NO_STORAGE], meta("auth", ["demo/REQ-01", "AUTH-001", "REQ-09"])),
    "docs/contracts/twin.yml": contractText([NO_STORAGE], meta("twin", [])),
    "docs/contracts/pay.yml": journeyText("J-PAY", "critical", { e2e_test_file: "src/a.ts" }),
    "docs/contracts/CONTRACT_INDEX.yml": "contracts:\n  - {id: J-PAY, file: pay.yml}\n  - {id: gone, file: gone.yml}\n",
  });
  expect(box.json("trace").contract_problems.map(({ message }) => message)).toEqual([
    "covers_reqs names REQ-09, which is defined nowhere.",
    "it lists gone.yml, which does not exist.",
    `this ID is also used in ${CONTRACT}.`,
  ]);
  expect(box.ok("trace")).toContain("contract auth <- REQ-01, AUTH-001, REQ-09");
  expect(box.json("trace", "D-01").contracts).toMatchObject([{ id: "auth" }]);
  expect(box.ok("trace", "--format", "mermaid")).toContain("REQ_01 --> contract0");
});

test.each([
  ["next --claim", ["next", "--claim", "--as", "worker"]],
  ["quick", ["quick", "Fix it", "--check", "test -d src"]],
])("a task started by %s cannot hide a violation by committing it", (_, start) => {
  const box = guarded();
  box.ok(...start);
  box.write("src/a.ts", BAD);
  box.commit("Work");
  expect(box.run("task", "done").stderr).toContain("it breaks a contract");
});
