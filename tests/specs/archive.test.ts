import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { add, buildProject, finish, passReview, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { AUTH, addLiving, completeProject, driftOf, livingRepo, snapshot } from "./fixtures.ts";

test("archive makes living requirements of the active ones, and the project can still be read", () => {
  const box = sandbox({ git: true, files: { "a.txt": "a", "b.txt": "b" } });
  box.ok("index");
  const done = completeProject(
    box,
    "Login",
    [
      { text: "Old idea", from: "D-01" },
      {
        text: "Own",
        area: "Auth",
        from: "D-01",
        check: "test -f a.txt",
        files: "a.txt",
        scenario: ["Given x, then y"],
      },
      { text: "Inherited" },
    ],
    [
      { from: "REQ-01" },
      { from: "REQ-02", check: "test -s a.txt" },
      { from: "REQ-03", check: "test -f b.txt", files: "b.txt" },
    ],
  );
  expect(done).toContain("specflo archive login");
  box.replace("docs/projects/login/spec.md", "- Status: active", "- Status: superseded by REQ-03");
  expect(driftOf(box)).toEqual(["not-archived login"]);

  const before = snapshot(box);
  const planned = box.json("archive", "--dry-run");
  expect(snapshot(box)).toEqual(before);
  const { archived_to, changes } = box.json("archive");
  expect(changes).toEqual(planned.changes);
  expect(changes.map(({ id }) => id)).toEqual(["AUTH-01", "LOGIN-01"]);
  expect(archived_to).toMatch(/^docs\/projects\/_archive\/\d{4}-\d\d-\d\d-login$/);

  const folder = archived_to.split("/").at(-1);
  expect(box.json("spec", "show", "auth-1")).toMatchObject({
    text: "Own",
    checks: ["test -f a.txt"],
    files: ["a.txt"],
    scenarios: ["Given x, then y"],
    from: [`${folder}/REQ-02`],
    decisions: [`${folder}/D-01 decision 1`],
  });
  expect(box.json("spec", "show", "LOGIN-01")).toMatchObject({ checks: ["test -f b.txt"], files: ["b.txt"] });
  expect(driftOf(box)).toEqual([]);
  expect(box.json("list")).toMatchObject({ active_project: null, projects: [] });
  expect(box.read("docs/projects/specflo-index.md")).not.toContain("| login |");
  expect(box.json("list", "--archived").projects.map(({ slug }) => slug)).toEqual([folder]);
  expect(box.ok("--project", "login", "doc", "show", "review-1")).toContain("ready-to-merge");
  expect(box.ok("--project", folder, "trace")).toContain("passed");
  expect(box.json("trace", "AUTH-01").entries.map(({ id }) => id)).toEqual(["REQ-02", "T-02"]);
  expect(box.run("--project", "login", "reopen").stderr).toContain("is archived");
});

test("an unfinished project is not archived", () => {
  const { code, stderr } = project().run("archive");
  expect([code, stderr]).toEqual([1, expect.stringContaining("still in its execute phase")]);
});

test("a file that is not a living spec stops the whole archive until the requirement gets another area", () => {
  const box = sandbox({ files: { "docs/specs/Login.md": "# Mine\n" } });
  completeProject(box, "Login", [{ area: "auth" }, {}]);
  const before = snapshot(box);
  expect(box.run("archive").stderr).toContain("docs/specs/Login.md is not a living spec");
  expect(snapshot(box)).toEqual(before);
  box.ok("requirement", "edit", "REQ-02", "--area", "auth");
  expect(box.json("archive").changes.map(({ id }) => id)).toEqual(["AUTH-01", "AUTH-02"]);
  expect(box.read("docs/specs/Login.md")).toBe("# Mine\n");
});

test("of two projects that modify one requirement, both are warned and the second is refused with both texts", () => {
  const box = livingRepo();
  completeProject(box, "First", [{ text: "Sign in with a key", modifies: "auth-1" }]);
  buildProject(box, { name: "Second", phase: "spec", requirements: [{}] });
  const typed = box.run("requirement", "edit", "REQ-01", "--text", "Sign in with a code", "--modifies", "AUTH-01");
  expect(typed.stderr).toContain("first/REQ-01 also modifies");
  expect(box.json("--project", "first", "status").living_conflicts.join()).toContain("second/REQ-01");
  box.ok("advance");
  add(box, "task", [{}]);
  box.ok("advance");
  finish(box, "T-01");
  passReview(box);
  box.ok("advance");

  box.ok("archive", "first");
  expect(driftOf(box)).toContain("conflict second");
  const before = snapshot(box);
  const { code, stderr } = box.run("archive", "second");
  expect(code).toBe(1);
  for (const part of ["AUTH-01 now: Sign in with a key", "REQ-01 here: Sign in with a code", "reopen spec"]) {
    expect(stderr).toContain(part);
  }
  expect(snapshot(box)).toEqual(before);

  expect(box.run("requirement", "edit", "REQ-01", "--text", "Other").stderr).toContain("is complete");
  box.ok(.../should win as it is: `specflo ([^`]+)`/.exec(stderr)[1].split(" "));
  box.ok("archive");
  const { text, from, checks } = box.json("spec", "show", "AUTH-01");
  expect([text, from.length, checks]).toEqual(["Sign in with a code", 2, ["grep -q ok src/login.txt"]]);
});

test("of two archives that race to modify one requirement, exactly one succeeds", async () => {
  const box = livingRepo();
  const names = ["first", "second"];
  for (const name of names) completeProject(box, name, [{ text: name, modifies: "AUTH-01" }]);
  const codes = (await Promise.all(names.map((name) => box.start("archive", name).done))).map(({ code }) => code);
  expect(codes.toSorted()).toEqual([0, 1]);
  expect(box.json("spec", "show", "AUTH-01").text).toBe(names[codes.indexOf(0)]);
});

test("archive records no proof for code that has changed since the project's checks ran", () => {
  const box = livingRepo();
  box.ok("verify", "--record");
  completeProject(box, "Change", [{ check: "grep -q ok src/other.txt", files: "src/other.txt" }]);
  box.commit("Work");
  expect(box.run("archive", "--dry-run").stderr).toBe("");
  box.write("src/other.txt", "broken");
  expect(box.run("archive").stderr).toContain("no proof is recorded for CHANGE-01");
  expect(box.json("spec", "show", "CHANGE-01")).toMatchObject({ proven_on: null, last_result: null });
  expect(driftOf(box)).toEqual(["unproven CHANGE-01"]);
});

test("outside git, where a change cannot be seen, archive records no proof", () => {
  const box = sandbox();
  completeProject(box, "Change", [{ check: "test -d docs" }]);
  box.ok("archive");
  expect(driftOf(box)).toEqual(["unproven CHANGE-01"]);
});

test.each([
  [null, null],
  ["test -d src", expect.any(String)],
])("with the test_command %j, a requirement with no check is archived with the proof %j", (suite, proven) => {
  const box = livingRepo();
  if (suite) box.ok("config", "set", "test_command", suite);
  completeProject(box, "Change", [{ files: "src/other.txt" }]);
  box.ok("archive");
  expect(box.json("spec", "show", "CHANGE-01").proven_on).toEqual(proven);
});

test("the IDs of an area are not given again after its whole file is deleted", () => {
  const box = livingRepo();
  box.commit("Specs");
  rmSync(box.path(AUTH));
  expect(addLiving(box, [{}, {}, { area: "web" }])).toEqual(["AUTH-02", "AUTH-03", "WEB-01"]);
  box.commit("Again");
  rmSync(box.path("docs/specs"), { recursive: true });
  box.commit("Gone");
  expect(addLiving(box, [{}])).toEqual(["AUTH-04"]);
  // As an import of an empty spec leaves it.
  box.write(AUTH, "---\nspecflo: living-spec\nhighest_id: 0\n---\n\n## Requirements\n");
  expect(addLiving(box, [{}])).toEqual(["AUTH-04"]);
});

test("outside git, the projects still keep a deleted area's IDs from being given again", () => {
  const box = livingRepo({ git: false });
  completeProject(box, "Grow", [{ area: "auth" }, { area: "auth" }]);
  box.ok("archive");
  rmSync(box.path(AUTH));
  expect(addLiving(box, [{}, { area: "web" }])).toEqual(["AUTH-04", "WEB-01"]);
  buildProject(box, { name: "Open", phase: "spec", requirements: [{ modifies: "AUTH-04" }] });
  rmSync(box.path(AUTH));
  expect(addLiving(box, [{}])).toEqual(["AUTH-05"]);
});

test("a modification keeps people's prose and line endings, and may rename or drop scenarios", () => {
  const box = livingRepo();
  box.write(AUTH, `\uFEFF${box.read(AUTH)}- Owner: payments\n\nSee the audit of May.\n`.replaceAll("\n", "\r\n"));
  completeProject(box, "Change", [{ text: "Sign in twice", modifies: "AUTH-01", scenario: "Given two, then in" }]);
  expect(box.json("archive").changes[0].dropped).toHaveLength(2);
  expect(box.json("spec", "show", "AUTH-01")).toMatchObject({
    scenarios: ["Given two, then in"],
    prose: "- Owner: payments\n\nSee the audit of May.",
  });
  expect(box.read(AUTH)).toStartWith("\uFEFF");
  expect(box.read(AUTH)).not.toMatch(/[^\r]\n/);
});

test("a modification that names no scenario takes over the living ones when it is typed", () => {
  const box = buildProject(livingRepo(), { phase: "spec", requirements: [{ modifies: "AUTH-01" }] });
  expect(box.json("requirement", "list").requirements[0].scenarios).toHaveLength(2);
});

test("an ID is not given again after its requirement is removed, or deleted by hand", () => {
  const box = livingRepo();
  completeProject(box, "End", [{ removes: "AUTH-01" }]);
  box.ok("archive");
  expect(box.run("spec", "show", "AUTH-01").stderr).toMatch(/was removed by \S+-end\/REQ-01/);
  expect(addLiving(box, [{}])).toEqual(["AUTH-02"]);
  box.replace(AUTH, /### AUTH-01[\s\S]*/, "");
  expect(addLiving(box, [{}])).toEqual(["AUTH-03"]);
});

test("a link that cannot be archived is refused when it is typed", () => {
  const box = buildProject(livingRepo(), { phase: "spec", requirements: [{ modifies: "AUTH-01" }] });
  const before = snapshot(box);
  const refusal = (...flags) => box.run("requirement", "add", "--text", "x", "--acceptance", "y", ...flags).stderr;
  expect(refusal("--modifies", "AUTH-02")).toContain("no living requirement AUTH-02");
  expect(refusal("--removes", "ATUH-01")).toContain("no living requirement ATUH-01");
  expect(refusal("--removes", "none")).toContain("no living requirement");
  expect(refusal("--removes", "AUTH-01")).toContain("would each change AUTH-01");
  expect(refusal("--removes", "AUTH-01", "--modifies", "AUTH-01")).toContain("not both");
  expect(refusal("--modifies", "AUTH-01,AUTH-02")).toContain("takes one ID");
  expect(refusal("--modifies", "AUTH-01", "--area", "web")).toContain("stays in the area auth");
  expect(snapshot(box)).toEqual(before);
});

test("a link misspelt by hand stops the archive instead of passing for a new requirement", () => {
  const box = livingRepo();
  completeProject(box, "Change", [{ modifies: "AUTH-01" }]);
  box.replace("docs/projects/change/spec.md", "Modifies:", "Modifes:");
  expect(box.run("archive").stderr).toContain('looks like "modifies"');
  box.replace("docs/projects/change/spec.md", "Modifes: AUTH-01", "Modifies: sign in");
  expect(box.run("archive").stderr).toContain("no living requirement sign");
});

test("a waived check does not become a living one", () => {
  const box = project({ tasks: [{ check: "test -f missing" }] });
  box.ok("task", "start", "T-01");
  box.ok("task", "done", "T-01", "--waive", "No device here");
  passReview(box);
  box.ok("advance");
  expect(box.run("archive").stderr).toContain("T-01 was waived");
  expect(driftOf(box)).toEqual(["no-check DEMO-01"]);
});

test("a quick fix joins the area that it names, with its own acceptance", () => {
  const box = livingRepo();
  expect(box.run("quick", "Mend", "--check", "test -d src", "--area", "日本").stderr).toContain("no Latin letter");
  box.ok("quick", "Mend", "--check", "test -d src", "--area", "Auth", "--acceptance", "A tilde is escaped");
  box.ok("task", "done");
  box.ok("archive");
  expect(box.json("spec", "show", "AUTH-02")).toMatchObject({ text: "Mend", acceptance: "A tilde is escaped" });
  expect(box.ok("trace", "AUTH-02")).toMatch(/^AUTH-02 was last shaped by \S+-mend\/REQ-01/);
});

test("the reviewer of a change sees what was promised until now", () => {
  const box = buildProject(livingRepo(), { requirements: [{ text: "Sign in twice", modifies: "AUTH-01" }] });
  expect(box.ok("review", "brief")).toContain("## Promised until now\nAUTH-01, which REQ-01 modifies: Sign in\n");
});

test.each([
  ["a submodule", true],
  ["a nested clone", false],
])("a change inside %s after the checks ran leaves the archived requirement unproven", (_, tracked) => {
  const archived = (later) => {
    const box = sandbox({ git: true, files: { "app.txt": "app\n" } });
    box.write("lib/a.txt", "bad\n");
    for (const words of [
      ["init", "-q"],
      ["add", "-A"],
      ["commit", "-qm", "Start"],
    ])
      box.git(...words, { cwd: "lib" });
    if (tracked) box.commit("Add the library");
    box.ok("quick", "Mend", "--check", "grep -q good lib/a.txt", "--files", "lib/a.txt");
    box.write("lib/a.txt", "good\n");
    box.ok("task", "done");
    box.write("lib/a.txt", later);
    box.ok("archive");
    return box.read("docs/specs/mend.md");
  };
  expect(archived("good\n")).toContain("- Proven:");
  expect(archived("worse\n")).not.toContain("- Proven:");
});

test("a requirement is archived unproven when git cannot say which files have changed", () => {
  const box = sandbox({ git: true, files: { "a.txt": "bad\n" } });
  box.git("update-index", "--add", "--cacheinfo", `160000,${box.git("rev-parse", "HEAD")},lib`);
  box.write("lib/.git", "gitdir: ../gone\n");
  box.ok("quick", "Mend", "--check", "grep -q good a.txt", "--files", "a.txt");
  box.write("a.txt", "good\n");
  box.ok("task", "done");
  box.write("a.txt", "worse\n");
  box.ok("archive");
  expect(box.read("docs/specs/mend.md")).not.toContain("- Proven:");
});

test("a change that is made to win over another still brings its tasks' checks", () => {
  const box = livingRepo();
  completeProject(box, "First", [{ modifies: "AUTH-01" }], [{ check: "test -f src/other.txt" }]);
  completeProject(box, "Second", [{ text: "Other", modifies: "AUTH-01", check: "test -d src" }]);
  box.ok("archive", "second");
  box.ok("--project", "first", "requirement", "edit", "REQ-01", "--modifies", "AUTH-01");
  box.ok("archive", "first");
  expect(box.json("spec", "show", "AUTH-01").checks).toEqual(["grep -q ok src/login.txt", "test -f src/other.txt"]);
});
