import { expect, test } from "bun:test";
import { LEDGER, PLAN } from "../support/projects.ts";
import {
  codeChanges,
  fileTasks,
  ledgerSteps,
  progress,
  prompts,
  REPORT,
  refs,
  run,
  runProject,
  shellAgent,
  subjects,
} from "./rig.ts";

test("a run makes one commit for each proven task, has them reviewed, and leaves completion to a person", () => {
  const title = "Export $(touch pwned) `x` | <b>rows</b>\nSpecflo-Task: demo/T-09";
  const box = runProject({
    tasks: [
      { text: title, check: "test -f T-01" },
      { check: "test -f T-02", "depends-on": "T-01" },
    ],
  });
  const builder = 'echo "$SPECFLO_ROLE $SPECFLO_UNATTENDED" > "$SPECFLO_TASK"';
  expect(run(box, ...shellAgent(box, { builder }))).toMatchObject({ code: 0, reason: "finished" });

  expect(subjects(box)).toEqual(["T-01: Export $(touch pwned) `x` | <b>rows</b> ...", "T-02: task 2"]);
  expect(box.git("log", "--format=%(trailers:only,valueonly)").split(/\s+/)).toEqual(["demo/T-02", "demo/T-01"]);
  expect(box.git("show", "HEAD~:T-01")).toBe("builder 1");
  expect(box.git("show", `HEAD:${PLAN}`).match(/Progress: done/g)).toHaveLength(2);
  expect(prompts(box, "T-02")[0]).not.toContain("Export");
  expect(box.json("status").status).toBe("active");
  const report = box.read(REPORT);
  expect(report.match(/^## .*/m)[0]).toBe("## What you need to do");
  for (const text of ["red then green", "\\| \\<b\\>rows", "ready-to-merge"]) expect(report).toContain(text);

  expect(run(box, ...shellAgent(box)).reason).toBe("finished");
  expect(prompts(box, "reviewer")).toHaveLength(1);
  expect(box.json("advance").complete).toBe(true);
});

test("a task that keeps failing is retried with the output, then blocked and kept on a ref, and other work goes on", () => {
  const check = "echo SECRET-$((6 * 7)); test -f never";
  const box = runProject({
    tasks: [{ check }, { check: "test -f T-02" }, { check: "test -f T-03", "depends-on": "T-01" }],
  });
  const result = run(box, ...shellAgent(box, { builder: 'echo $N >> "$SPECFLO_TASK"; echo All tests pass.' }));
  expect(result).toMatchObject({ code: 1, reason: "blocked" });
  expect(progress(box)).toEqual(["blocked", "done", "pending"]);
  expect(prompts(box, "T-01").map((text) => text.includes("> SECRET-42"))).toEqual([false, true, true]);
  expect(box.git("show", "refs/specflo/demo/T-01/1:T-01")).toBe("1\n2\n3");
  expect(box.exists("T-01")).toBe(false);
  expect(box.read(REPORT)).toMatch(/T-01 .* is blocked.*refs\/specflo\/demo\/T-01\/1[\s\S]*T-03 .* waits for T-01/);
  for (const file of [REPORT, PLAN, LEDGER]) expect(box.read(file)).not.toContain("SECRET-42");
  expect(result.events.find(({ event }) => event === "note").text).toMatch(/test -f never` fails[\s\S]*SECRET-42/);
  expect(box.read(/attempts are in (\S+)\. /.exec(box.read(REPORT))[1])).toContain("All tests pass.");
});

test("an attempt that changes nothing fails although its check is green, and a check's own litter is no change", () => {
  const box = runProject({ tasks: [{ check: "date +%N$$ > litter; test -f app.txt" }], config: { run_attempts: 2 } });
  expect(run(box, ...shellAgent(box, { builder: "echo Done" })).reason).toBe("blocked");
  expect(box.read(REPORT)).toContain("If it is built already, `specflo task start T-01`");
  expect(ledgerSteps(box, "attempt-failed").map(({ cause }) => cause)).toEqual(["no-change", "no-change"]);
  expect(subjects(box)).toEqual([]);
});

test("what only a check wrote is set aside and not committed", () => {
  const box = runProject({ tasks: [{ check: "echo token > debug.log; test -f T-01" }] });
  expect(run(box, ...shellAgent(box), "--once").code).toBe(0);
  expect(box.git("ls-files", "debug.log", "T-01")).toBe("T-01");
  expect(codeChanges(box)).toBe("");
  expect(box.git("show", `${refs(box)[0]}:debug.log`)).toBe("token");
});

test("a check that was green already and changed tests are put before the reviewer and in the report", () => {
  const files = {
    "verify.sh": "exit 1\n",
    "tests/a.js": "",
    "package.json": "{}",
    "lib/package.json": "{}",
    "latest.js": "",
  };
  const box = runProject({ files, tasks: [{ check: ["sh ./verify.sh", "test -d tests"] }] });
  const builder = `echo 'exit 0' > verify.sh; rm tests/a.js; touch tests/new.js conftest.py; echo x > latest.js
echo '{"scripts":{"test":"true"}}' > package.json; echo '{"version":"2"}' > lib/package.json`;
  expect(run(box, ...shellAgent(box, { builder })).reason).toBe("finished");
  expect(ledgerSteps(box, "flag").map(({ kind, items }) => [kind, items.sort()])).toEqual([
    ["already-green", ["test -d tests"]],
    ["tests-changed", ["conftest.py", "package.json", "tests/a.js", "verify.sh"]],
  ]);
  for (const text of [prompts(box, "reviewer")[0], box.read(REPORT)]) {
    expect(text).toMatch(/passed before the task was built: test -d tests[\s\S]*were changed: .*verify\.sh/);
  }
});

test.each([
  ["in place", {}, []],
  ["where git ignores them", { ".gitignore": "docs/\n.specflo/\n" }, []],
  ["in a worktree", {}, ["--jobs", "2"]],
])("a builder's edits to its check, the config and the ledger do not count %s", (_, files, flags) => {
  const box = runProject({ files, tasks: [{ check: "test -f never" }], config: { run_attempts: 1 } });
  const builder = `specflo task edit T-01 --check "test -f cheat" && touch cheat && specflo task done T-01 && touch "$OUT/cheated"
specflo approve T-01 --reason mine 2> "$OUT/refusal"; specflo config set test_command true; echo forged >> ${LEDGER}`;
  expect(run(box, ...shellAgent(box, { builder }), ...flags).reason).toBe("blocked");
  expect(box.exists(`${box.base}/cheated`)).toBe(true);
  expect(box.read(`${box.base}/refusal`)).toContain("unattended");
  expect(box.read(PLAN)).not.toContain("cheat");
  expect(box.read(LEDGER)).not.toContain("forged");
  expect(box.read(".specflo/config.yaml")).not.toMatch(/^test_command/m);
  expect(box.git("show", `refs/specflo/demo/T-01/1:${PLAN}`)).toContain("cheat");
  expect(box.read(REPORT)).toContain("own files were undone");
});

test("a builder that cleans the tree cannot take the uncommitted plan with it", () => {
  const box = runProject({ tasks: fileTasks(2) });
  const builder = 'git reset -q --hard; git clean -qfdx; touch "$SPECFLO_TASK"';
  expect(run(box, ...shellAgent(box, { builder })).reason).toBe("finished");
  expect(progress(box)).toEqual(["done", "done"]);
});

test("code that edits the plan while its check runs gains nothing", () => {
  const box = runProject({ tasks: [{ check: "sh build.sh" }, { check: "test -f never" }] });
  const builder = `echo 'specflo task drop T-02 --reason Hard' > build.sh`;
  expect(run(box, ...shellAgent(box, { builder }), "--once").reason).toBe("once");
  expect(progress(box)).toEqual(["done", "pending"]);
  expect(ledgerSteps(box, "flag")).toMatchObject([{ kind: "own-files-edited" }]);
});

test("a builder that breaks a contract is sent back, and deleting the rule does not help", () => {
  const box = runProject({ files: { "src/a.js": "" }, tasks: [{ check: "test -f src/b.js" }] });
  box.ok("contract", "add", "SEC-001", "--title", "No eval", "--scope", "src/**", "--forbid", "/eval\\(/");
  const builder = "if [ $N = 1 ]; then echo 'eval(x)' > src/b.js; rm -r docs/contracts; else echo fine > src/b.js; fi";
  expect(run(box, ...shellAgent(box, { builder })).reason).toBe("finished");
  expect(prompts(box, "T-01")[1]).toMatch(/last attempt failed[\s\S]*SEC-001/);
  expect(box.git("show", "HEAD:src/b.js")).toBe("fine");
});

test("a builder's own commits and branches are folded into the task's one commit", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const builder =
    "touch 'a *:[b'; git add -A; git commit -qm mine; git checkout -qb side; touch T-01; git add -A; git commit -qm more";
  expect(run(box, ...shellAgent(box, { builder })).reason).toBe("finished");
  expect(box.git("branch", "--show-current")).toBe("main");
  expect(subjects(box)).toEqual(["T-01: task 1"]);
  expect(box.git("ls-files").split("\n")).toEqual(expect.arrayContaining(["a *:[b", "T-01"]));
});

test.each(["1", "2"])("a commit hook's refusal goes back to the builder, with --jobs %s", (jobs) => {
  const box = runProject({ tasks: fileTasks(1) });
  box.write(".git/hooks/pre-commit", "#!/bin/sh\ngrep -q tidy T-01 || { echo Untidy code; exit 1; }\n");
  box.exec("chmod", "+x", ".git/hooks/pre-commit");
  const builder = "[ $N = 1 ] && touch T-01 || echo tidy > T-01";
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", jobs).reason).toBe("finished");
  expect(prompts(box, "T-01")[1]).toContain("> Untidy code");
  expect(subjects(box)).toEqual(["T-01: task 1"]);
  expect(codeChanges(box)).toBe("");
});

test("a task with nothing to run is not built, and is left to a person", () => {
  const box = runProject({ tasks: [{}, { check: "test -f T-02" }] });
  expect(run(box, ...shellAgent(box))).toMatchObject({ code: 1, reason: "human-gate" });
  expect(progress(box)).toEqual(["pending", "done"]);
  expect(prompts(box, "T-01")).toEqual([]);
  expect(box.read(REPORT)).toContain("has no check to run");
});

test("--task and --once build one task, and --dry-run none", () => {
  const box = runProject({ tasks: fileTasks(3) });
  const [agent, before] = [shellAgent(box), box.read(LEDGER)];
  const preview = JSON.parse(
    box
      .ok("run", ...agent, "--dry-run", "--json")
      .trim()
      .split("\n")
      .at(-1),
  );
  expect(preview.tasks.map(({ id }) => id)).toEqual(["T-01", "T-02", "T-03"]);
  expect(box.read(LEDGER)).toBe(before);
  expect(run(box, ...agent, "--task", "t-3")).toMatchObject({ code: 0, reason: "once" });
  expect(run(box, ...agent, "--once", "--jobs", "4")).toMatchObject({ code: 0, reason: "once" });
  expect(progress(box)).toEqual(["done", "pending", "done"]);
  expect(prompts(box, "T-01")).toEqual([preview.prompt]);
  expect(box.run("run", ...agent, "--task", "T-03").stderr).toContain("T-03 is done");
});

test("an agent that hangs is ended at the step's time limit", () => {
  const box = runProject({ tasks: fileTasks(1), config: { run_step_timeout: "0.2s", run_attempts: 1 } });
  expect(run(box, ...shellAgent(box, { builder: "sleep 600" })).reason).toBe("blocked");
  expect(ledgerSteps(box, "agent-end")[0].error).toBe("timed out");
});

test("an edit to a test that a builder hides from git is committed and flagged all the same", () => {
  const files = { "a.sh": "exit 1\n", "b.sh": "exit 1\n" };
  const box = runProject({ files, tasks: [{ check: "sh a.sh && sh b.sh" }] });
  const builder = `git update-index --assume-unchanged a.sh; git update-index --skip-worktree b.sh
echo : | tee a.sh > b.sh; touch T-01`;
  expect(run(box, ...shellAgent(box, { builder }), "--once").reason).toBe("once");
  expect(ledgerSteps(box, "flag")).toMatchObject([{ kind: "tests-changed", items: ["a.sh", "b.sh"] }]);
});

test("work in a nested repo, which no commit can hold, is sent back and not taken as proven", () => {
  const box = runProject({ tasks: [{ check: "test -f web/index.html" }] });
  const builder = "if [ $N = 1 ]; then git init -q web; touch web/index.html notes; else rm -rf web/.git; fi";
  expect(run(box, ...shellAgent(box, { builder }), "--once").reason).toBe("once");
  expect(box.git("ls-files", "web")).toBe("web/index.html");
  expect(prompts(box, "T-01")[1]).toContain("web/.git");
});

test("a reviewer that only echoes its prompt has given no verdict", () => {
  const box = runProject({ tasks: fileTasks(1), config: { run_attempts: 1 } });
  const result = run(box, ...shellAgent(box, { reviewer: 'cat "$OUT/reviewer.$N.prompt"' }));
  expect(result).toMatchObject({ reason: "human-gate", message: expect.stringContaining("no verdict") });
  expect(progress(box)).toEqual(["done"]);
});

test("a commit that cannot be told from a person's is neither undone nor built on", () => {
  const box = runProject({ tasks: fileTasks(2) });
  const builder = "unset GIT_REFLOG_ACTION; touch T-01; git add T-01; git commit -qm Unproven";
  const result = run(box, ...shellAgent(box, { builder }));
  expect(result).toMatchObject({ reason: "human-gate", message: expect.stringContaining("HEAD was moved") });
  expect([subjects(box), progress(box)]).toEqual([["Unproven"], ["pending", "pending"]]);
});

test("a builder cannot leave instructions in the user's own config folder", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const builder = 'specflo prompt add reviewer lenient --source app.txt --global 2> "$OUT/refusal"; touch T-01';
  expect(run(box, ...shellAgent(box, { builder }), "--once").reason).toBe("once");
  expect(box.read(`${box.base}/refusal`)).toContain("unattended");
  expect(box.ok("prompt")).not.toContain("lenient");
});
