import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { buildProject, finish, passReview } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { AUTH, addLiving, completeProject, driftOf, livingRepo, snapshot } from "./fixtures.ts";

const ran = (report) => report.checks.flatMap(({ ids }) => ids);

test("verify --all runs living checks, finished tasks, the suite and the contracts, and changes no tracked file", () => {
  const box = livingRepo();
  box.ok("config", "set", "test_command", "test -d src");
  box.ok("contract", "init");
  buildProject(box, { tasks: [{ check: "test -f src/other.txt" }, { check: "test -f not-yet" }] });
  finish(box, "T-01");
  box.commit("Work");
  expect(ran(box.json("verify", "--all"))).toEqual(["AUTH-01", "demo/T-01", "test_command", "contracts"]);

  box.write("src/login.txt", "bad\n");
  const { code, stdout } = box.run("verify", "--all", "--junit", "../report.xml");
  expect([code, stdout]).toEqual([1, expect.stringContaining("FAIL  AUTH-01")]);
  expect(box.read("../report.xml")).toContain('failures="1"');
  expect(box.json("spec", "show", "AUTH-01").last_result.passed).toBe(false);
  expect(box.git("status", "--porcelain")).toBe(" M src/login.txt");
});

test("verify --all fails with nothing to verify, or with a living spec that it cannot read", () => {
  const empty = sandbox().run("verify", "--all");
  expect([empty.code, empty.stderr]).toEqual([1, expect.stringContaining("nothing to verify")]);
  const box = livingRepo();
  box.write("docs/specs/accounts.md", box.read(AUTH));
  const renamed = box.run("verify", "--all");
  expect([renamed.code, renamed.stderr]).toEqual([1, expect.stringContaining("AUTH-01 belongs in auth.md")]);
  expect(box.run("drift").code).toBe(1);
  box.write("docs/specs/accounts.md", box.read(AUTH).replaceAll("\n", "\r"));
  expect(box.run("verify", "--all").stderr).toContain("CR alone");
});

test("verify --changed runs what changed files or changed text bear on, and what names no files", () => {
  const box = livingRepo();
  box.write("tests/t.sh", "test -d src\n");
  addLiving(box, [
    { check: "test -f src/other.txt", files: "src/o*.txt" },
    { check: "test -d docs" },
    { check: "sh tests/t.sh", files: "src/other.txt" },
  ]);
  box.commit("Specs");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ skipped_count: 3, checks: [{ ids: ["AUTH-03"] }] });
  box.write("src/overview.txt", "new\n");
  box.write("tests/t.sh", "test -d docs\n");
  expect(ran(box.json("verify", "--changed", "HEAD"))).toEqual(["AUTH-02", "AUTH-03", "AUTH-04"]);
  box.commit("More");
  box.replace(AUTH, "Sign in", "Log in");
  expect(ran(box.json("verify", "--changed", "HEAD"))).toEqual(["AUTH-01", "AUTH-03"]);
  expect(box.run("verify", "--changed", "nowhere").stderr).toContain('knows no commit "nowhere"');
});

test("verify --record writes a proof only for what passed, and only when it differs", () => {
  const box = livingRepo();
  addLiving(box, [{ check: "test -f missing" }]);
  expect(box.json("verify", "--record")).toMatchObject({ ok: false, recorded: ["AUTH-01"] });
  expect(driftOf(box)).toEqual(["failing AUTH-02", "unproven AUTH-02"]);
  const before = snapshot(box, "docs");
  expect(box.json("verify", "auth-1", "--record")).toMatchObject({ ok: true, recorded: [] });
  expect(snapshot(box, "docs")).toEqual(before);
});

test("a living check gives way to a project's only once that project has built the change", () => {
  const box = livingRepo();
  buildProject(box, { requirements: [{ modifies: "AUTH-01", check: "grep -q new src/login.txt" }] });
  box.write("src/login.txt", "new\n");
  expect(box.run("verify", "--all").code).toBe(1);
  finish(box, "T-01");
  expect(box.json("verify", "--all")).toMatchObject({ ok: true, waived: [{ id: "AUTH-01" }] });
});

test("verify --changed does not skip a check whose files it cannot see, or that are written as `.` or with brackets", () => {
  const box = sandbox({
    git: true,
    files: { ".gitignore": "made.txt\n", "made.txt": "", "src/a.txt": "", "b.txt": "" },
  });
  const lists = ["b.txt", ".", "src/[ab].txt", "src/typo.txt", "made.txt"];
  addLiving(
    box,
    lists.map((files, at) => ({ files, check: `test -d src # ${at}` })),
  );
  box.commit("Specs");
  expect(ran(box.json("verify", "--changed", "HEAD"))).toEqual(["AUTH-04", "AUTH-05"]);
  box.write("src/a.txt", "changed");
  expect(ran(box.json("verify", "--changed", "HEAD"))).toEqual(["AUTH-02", "AUTH-03", "AUTH-04", "AUTH-05"]);
});

test("verify --changed runs a task that was marked done by hand, though its files did not change", () => {
  const box = buildProject(livingRepo(), { tasks: [{ check: "test -f missing", files: "src/other.txt" }] });
  box.commit("Plan");
  box.replace("docs/projects/demo/plan.md", "Progress: pending", "Progress: done");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ ok: false, checks: [{ ids: ["demo/T-01"] }] });
});

test("under verify --changed, a project's check answers for the files of the living check that it replaces", () => {
  const box = livingRepo();
  const requirements = [{ modifies: "AUTH-01", check: "grep -rq ok src --include=login.*", files: "src/other.txt" }];
  buildProject(box, { requirements });
  finish(box, "T-01");
  box.commit("Work");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ ok: true, checks: [] });
  box.write("src/login.txt", "bad\n");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ ok: false, checks: [{ ids: ["demo/REQ-01"] }] });
});

test.each([
  ["- Check: test -f missing", "- Checks: test -f missing", '"checks", which would never run'],
  ["### AUTH-02", "### AUTH02", "AUTH-01 has a second Acceptance"],
  ["- Files: src/login.txt", "- Files: src/login.txt\n- Files: src/other.txt", "a second Files line"],
])("verify --all refuses a living spec in which %j became %j", (before, after, cause) => {
  const box = livingRepo();
  addLiving(box, [{ check: "test -f missing" }]);
  box.replace(AUTH, before, after);
  const { code, stderr } = box.run("verify", "--all");
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
});

test("verify --record proves neither code nor text that changed while the checks ran", () => {
  const box = sandbox({ files: { "a.txt": "a" } });
  const reword =
    "sed 's/^- Acceptance: Before/- Acceptance: After/' docs/specs/auth.md > new && mv new docs/specs/auth.md";
  addLiving(box, [
    { check: "test -f a.txt && echo more >> a.txt", files: "a.txt" },
    { check: reword, acceptance: "Before" },
  ]);
  expect(box.json("verify", "--record")).toMatchObject({ ok: true, recorded: ["AUTH-01"] });
  expect(driftOf(box)).toEqual(["code-changed AUTH-01", "unproven AUTH-02"]);
});

test("a living check keeps running if the project that changes it has no check, or was written against older text", () => {
  const [attested, stale] = [{}, { check: "test -d src" }].map((task) => {
    const box = buildProject(livingRepo(), { requirements: [{ modifies: "AUTH-01" }], tasks: [task] });
    finish(box, "T-01");
    box.write("src/login.txt", "bad\n");
    return box;
  });
  stale.replace(AUTH, "Sign in", "Log in");
  for (const box of [attested, stale]) expect(box.json("verify", "--all")).toMatchObject({ ok: false, waived: [] });
});

test("verify --changed leaves out what changed only on the other branch", () => {
  const box = livingRepo();
  box.commit("Specs");
  box.git("branch", "work");
  box.write("src/login.txt", "ok, later\n");
  box.commit("Later");
  box.git("switch", "-q", "work");
  expect(box.json("verify", "--changed", "main")).toMatchObject({ skipped_count: 1, checks: [] });
});

test("with no active project, a bare verify holds the repo to its living checks", () => {
  const box = livingRepo();
  box.ok("contract", "init");
  box.write("src/login.txt", "bad\n");
  expect(box.json("verify")).toMatchObject({ ok: false, checks: [{ ids: ["AUTH-01"], passed: false }, {}] });
});

test("a change to a living requirement must still pass its checks, which are archived with those of its tasks", () => {
  const box = livingRepo();
  buildProject(box, { requirements: [{ modifies: "AUTH-01" }], tasks: [{ check: "grep -q new src/login.txt" }] });
  box.write("src/login.txt", "new\n");
  finish(box, "T-01");
  passReview(box);
  expect(box.run("advance").stderr).toContain("REQ-01 fails on the final tree: grep -q ok src/login.txt");
  box.write("src/login.txt", "new and ok\n");
  box.ok("advance");
  expect(box.json("archive").changes[0].dropped).toEqual([]);
  expect(box.read(AUTH)).toContain("- Check: grep -q ok src/login.txt\n- Check: grep -q new src/login.txt\n");
});

test("a quick fix that names no files takes those that it changed, so that drift watches them", () => {
  const box = livingRepo();
  box.ok("verify", "--record");
  box.commit("Start");
  completeProject(box, "Earlier", [{ check: "test -d src" }]);
  box.ok("quick", "Mend", "--check", "grep -q mended src/other.txt");
  box.write("src/other.txt", "mended\n");
  box.write("src/new file.txt", "new\n");
  box.ok("task", "done");
  expect(box.json("task", "show", "T-01").task.files).toBe("src/new file.txt, src/other.txt");
  expect(box.run("archive").stderr).toContain("Also complete: earlier.");
  box.write("src/other.txt", "mended again\n");
  expect(driftOf(box)).toContain("code-changed MEND-01");
});

test.each([
  ["app/(auth)/page.tsx", "app/(auth)/page.tsx, check.sh"],
  ["app/[id]/page.tsx", "app/[id]/page.tsx, check.sh"],
  ["app/a, b/page.tsx", null],
  ["app/copy (2)/page.tsx", null],
])("verify --changed sees a quick fix to %s undone", (page, recorded) => {
  const box = sandbox({ git: true, files: { [page]: "broken\n" } });
  box.ok("quick", "Mend", "--check", "sh check.sh");
  box.write("check.sh", "grep -q mended app/*/page.tsx\n");
  box.write(page, "mended\n");
  box.ok("task", "done");
  expect(box.json("task", "show", "T-01").task.files).toBe(recorded);
  box.ok("archive");
  box.commit("Mend");
  box.write(page, "broken\n");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ ok: false, checks: [{ ids: ["MEND-01"] }] });
});

test("verify --changed runs a check whose linked folder has lost a file", () => {
  const box = sandbox({ git: true, files: { "lib/a.txt": "ok\n", "lib/b.txt": "ok\n" } });
  symlinkSync("lib", box.path("linked"));
  addLiving(box, [{ check: "cd linked && ls | grep -q b", files: "linked" }]);
  box.commit("Link");
  box.git("rm", "-q", "lib/b.txt");
  expect(box.json("verify", "--changed", "HEAD")).toMatchObject({ ok: false, checks: [{ ids: ["AUTH-01"] }] });
});
