import { afterAll, expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { add, DIR, finish, PLAN, PROJECT, SPEC } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import {
  addTask,
  collided,
  entry,
  expectUntangled,
  forked,
  on,
  removeTemplates,
  tryGit,
  unmerged,
} from "./branches.ts";

afterAll(removeTemplates);

/** Runs the driver as git does, on three texts. */
function drive(name, base, ours, theirs) {
  const box = sandbox({ files: { base, ours, theirs } });
  const { code, stderr } = box.run("merge-driver", "base", "ours", "theirs", name);
  return { code, stderr, text: box.read("ours"), bytes: readFileSync(box.path("ours")) };
}

const plan = (...entries) =>
  `---\nupdated: 2030-01-01\n---\n\n# Plan\n\n## Approach\nSlowly.\n\n## Tasks\n\n${entries.join("\n")}`;
const task = (id, title, ...fields) => `### ${id} — ${title}\n${fields.map((field) => `- ${field}\n`).join("")}`;

test("work on different tasks, dates, ledgers, checkpoints, the index and the active project never conflicts", () => {
  const box = forked({ driver: true });
  on(box, "main", () => box.ok("index"));
  box.git("branch", "-f", "feature");
  for (const [branch, id, date] of [
    ["feature", "T-02", "2099-02-02"],
    ["main", "T-01", "2099-01-01"],
  ]) {
    on(box, branch, () => {
      finish(box, id);
      box.ok("task", "note", "T-01", "--text", `Seen on ${branch}`);
      box.replace(PLAN, /^updated: .*/m, `updated: ${date}`);
      box.ok("new", `On ${branch}`);
    });
  }
  expect(tryGit(box, "merge", "feature")).toBe(true);
  expect(box.json("--project", "demo", "task", "list").tasks.map(({ progress }) => progress)).toEqual(["done", "done"]);
  expect(box.read(PLAN)).toMatch(/updated: 2099-02-02[\s\S]*Seen on main\n.*Seen on feature/);
  expect(box.read(".specflo/config.yaml")).toContain("\nactive_project: on-main\n");
  expect(box.read("docs/projects/specflo-index.md").match(/^\| [a-z-]+/gm)).toEqual([
    "| demo",
    "| on-feature",
    "| on-main",
  ]);
  expect(box.json("--project", "demo", "log", "T-02").events).not.toEqual([]);
});

test("different fields of one entry merge, and so do additions to one list", () => {
  const { code, text } = drive(
    PLAN,
    plan(task("T-05", "Old", "Acceptance: a", "Check: one", "Depends on: T-01, T-02")),
    plan(task("T-05", "New", "Acceptance: a", "Check: one", "Check: two", "Depends on: T-01, T-02, T-03")),
    plan(task("T-05", "Old", "Acceptance: b", "Check: one", "Check: three", "Depends on: T-02, T-04")),
  );
  expect(text).toBe(
    plan(
      task("T-05", "New", "Acceptance: b", "Check: one", "Check: two", "Check: three", "Depends on: T-02, T-03, T-04"),
    ),
  );
  expect(code).toBe(0);
});

test.each([
  ["one field", "Acceptance: a", "Acceptance: b", "Acceptance: c"],
  ["one check", "Check: a", "Check: b", "Check: c"],
  ["one link", "Implements: REQ-01", "Implements: REQ-02", "Implements: REQ-03"],
  ["the progress", "Progress: pending", "Progress: done", "Progress: blocked"],
])("two changes to %s stay a conflict, around that line only", (_, ...fields) => {
  const { code, text } = drive(PLAN, ...fields.map((field) => plan(task("T-01", "One", field, "Status: active"))));
  expect(code).toBe(1);
  expect(text).toContain(
    `One\n<<<<<<< ours\n- ${fields[1]}\n=======\n- ${fields[2]}\n>>>>>>> theirs\n- Status: active\n`,
  );
});

test("an entry that one side deleted and the other changed is a conflict", () => {
  const [first, second] = [task("T-01", "One", "Scope: s"), task("T-02", "Two", "Scope: s")];
  const { code, text } = drive(PLAN, plan(first, second), plan(first), plan(first, second.replace(": s", ": l")));
  expect(code).toBe(1);
  expect(text).toContain("=======\n### T-02 — Two\n- Scope: l\n>>>>>>> theirs");
});

test("a section that one side renamed takes the other side's edit", () => {
  const base = plan(task("T-01", "One"));
  const { code, text } = drive(
    PLAN,
    base,
    base.replace("## Approach\n", "## Method\n\n").replace("\n\nSlowly", "\nSlowly"),
    base.replace("Slowly.", "Slowly.\nSurely."),
  );
  expect(text).toContain("## Method\nSlowly.\nSurely.\n");
  expect(code).toBe(0);
});

test("CRLF and a BOM survive, also when only one side has them", () => {
  const [base, ours, theirs, merged] = [
    ["a", "a"],
    ["b", "a"],
    ["a", "b"],
    ["b", "b"],
  ].map(([x, y]) => plan(task("T-01", "One", `Acceptance: ${x}`, `Verify: ${y}`)));
  const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  for (const sides of [
    [windows(base), windows(ours), windows(theirs)],
    [base, ours, windows(theirs)],
  ]) {
    expect(drive(PLAN, ...sides)).toMatchObject({ code: 0, text: windows(merged) });
  }
});

test("markers and headings inside a code fence are text", () => {
  const base = `${plan(task("T-01", "One", "Scope: s"))}\n## Notes\n\`\`\`\n<<<<<<< a\n### T-01 — x\n=======\n>>>>>>> b\n\`\`\`\n`;
  const both = base.replace(": s", ": l").replace("One", "Uno");
  expect(drive(PLAN, base, base.replace(": s", ": l"), base.replace("One", "Uno"))).toMatchObject({
    code: 0,
    text: both,
  });
});

test("a file that is not ours, or not UTF-8, is merged as git would", () => {
  const lines = (first, last) => `${first}\n\n### NOTES-01 — x\n\n\n${last}\n`;
  expect(drive("docs/specs/notes.md", lines("a", "z"), lines("b", "z"), lines("a", "y"))).toMatchObject({
    code: 0,
    text: lines("b", "y"),
  });
  const latin = (...ends) => Buffer.from(lines(...ends), "latin1");
  expect(drive(PLAN, latin("é", "z"), latin("è", "z"), latin("é", "y"))).toMatchObject({
    code: 0,
    bytes: latin("è", "y"),
  });
});

test("two projects that went on to different phases meet at the later one", () => {
  const at = (phase) => `---\nname: Demo\nphase: ${phase}\nstatus: active\n---\n\n# Demo\n\n_(phase: ${phase})_\n`;
  expect(drive(PROJECT, at("brainstorm"), at("plan"), at("spec"))).toMatchObject({ code: 0, text: at("plan") });
  expect(drive(PROJECT, at("plan"), at("execute"), at("spec")).code).toBe(1);
});

test("colliding IDs stop the merge with both entries kept, and commands point to repair", () => {
  const box = collided({ driver: true });
  const { code, stderr } = box.exec("git", "merge", "feature");
  expect(code).toBe(1);
  expect(stderr).toContain("specflo repair");
  expect(unmerged(box)).toEqual([PLAN, SPEC]);
  expect(box.read(PLAN)).not.toContain("<<<<<<<");
  expect(box.json("validate", "plan").issues.join()).toContain("specflo repair");
  expect(box.run("status").stderr).toContain("specflo repair");
  box.ok("repair");
  expectUntangled(box);
});

test.each(["merge", "rebase"])("a %s stops where a later commit cites a requirement by its old number", (command) => {
  const box = forked({ driver: true });
  on(box, "feature", () => add(box, "requirement", [{ text: "Export" }]));
  on(box, "main", () => {
    add(box, "requirement", [{ text: "Import" }]);
    finish(box, "T-01");
  });
  if (command === "merge") {
    tryGit(box, "merge", "feature");
    box.ok("repair");
    box.commit("Merge");
  }
  on(box, "feature", () => addTask(box, "Write CSV", { from: "REQ-02" }));
  if (command === "rebase") {
    tryGit(box, "rebase", "main");
    box.ok("repair");
  } else box.git("checkout", "-q", "main");
  expect(tryGit(box, command, command === "merge" ? "feature" : "--continue")).toBe(false);
  expect(unmerged(box)).toEqual([`${DIR}/plan.md`]);
  box.ok("repair");
  expect(entry(box, "Write CSV").lines).toContain(`- Implements: ${entry(box, "Export").id}`);
});

test("a side that is empty, or whose lines end in CR alone, is a conflict and deletes nothing", () => {
  const [first, second] = [task("T-01", "One", "Scope: s"), task("T-02", "Two", "Scope: s")];
  for (const theirs of ["", plan(first).replaceAll("\n", "\r")]) {
    const { code, text } = drive(PLAN, plan(first), plan(first, second), theirs);
    expect(code).toBe(1);
    expect(text).toContain(`${first}\n${second}=======\n`);
  }
});
