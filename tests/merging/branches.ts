import { expect } from "bun:test";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { add, DIR, finish, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

const templates = new Map();

/** Each test file passes this to `afterAll`. */
export function removeTemplates() {
  for (const folder of templates.values()) rmSync(folder, { recursive: true, force: true });
  templates.clear();
}

/** Building a repo takes some fifty commands, so each is built once and then copied. */
function reused(key, build) {
  if (templates.has(key)) {
    const box = sandbox({ init: false });
    cpSync(templates.get(key), box.root, { recursive: true });
    box.git("update-index", "-q", "--refresh");
    return box;
  }
  const box = build();
  templates.set(key, mkdtempSync(join(tmpdir(), "specflo-")));
  cpSync(box.root, templates.get(key), { recursive: true });
  return box;
}

/** The project `demo` at execute, committed on main, with the branch `feature` at the same commit. */
export function forked({ driver = false, tasks = ["First", "Second"] } = {}) {
  return reused(`forked ${driver} ${tasks}`, () => {
    const box = project({ git: true, tasks: tasks.map((text) => ({ text })) });
    if (driver) box.ok("hook", "install", "--git");
    box.commit("Plan");
    box.git("branch", "feature");
    return box;
  });
}

let commits = 0;

/** Does some work on a branch, and commits it. */
export function on(box, branch, work) {
  box.git("checkout", "-q", branch);
  work();
  box.commit(`Change ${++commits}`);
}

/** Whether git got through without stopping. Hooks are left out: they are not what is tested here. */
export const tryGit = (box, ...words) => box.exec("git", "-c", "core.hooksPath=/dev/null", ...words).code === 0;

export const unmerged = (box) => box.git("diff", "--name-only", "--diff-filter=U").split("\n").filter(Boolean);

/** Settles every conflict as a hurried person does: by deleting the markers. */
export function keepBoth(box) {
  for (const path of unmerged(box)) box.write(path, box.read(path).replace(/^(<{7}|={7}|>{7}).*\r?\n/gm, ""));
  box.git("add", "-A");
}

/** The entries of some files, read without any of the product's code: `{ id, title, lines }` each. */
export function entriesOf(box, paths = ["brainstorm", "spec", "plan"].map((name) => `${DIR}/${name}.md`)) {
  const text = paths.map((path) => box.read(path).replaceAll("\r\n", "\n")).join("\n");
  return [...text.matchAll(/^### ([A-Z-]+-\d+) — (.*)\n((?:- .*\n| {2}.*\n)*)/gm)].map(([, id, title, body]) => ({
    id,
    title,
    lines: body.split("\n").filter(Boolean),
  }));
}

export function entry(box, title, paths?) {
  const found = entriesOf(box, paths).filter((candidate) => candidate.title === title);
  if (found.length !== 1) throw new Error(`${found.length} entries are called ${title}`);
  return found[0];
}

export const roundsOf = (box) =>
  readdirSync(box.path(DIR))
    .filter((name) => name.startsWith("review-"))
    .sort();

export const addTask = (box, text, more = {}) => add(box, "task", [{ text, ...more }])[0];

/** Both branches add REQ-02, and a T-03 that implements it. The feature's is done, and a T-04 depends on it. */
export const collided = ({ driver = false } = {}) => reused(`collided ${driver}`, () => collide(forked({ driver })));

function collide(box) {
  on(box, "feature", () => {
    add(box, "requirement", [{ text: "Export", from: "D-01" }]);
    addTask(box, "Write CSV", { from: "REQ-02", check: "test -d docs" });
    addTask(box, "Zip it", { from: "REQ-02", "depends-on": "T-03" });
    finish(box, "T-03");
  });
  on(box, "main", () => {
    add(box, "requirement", [{ text: "Import", from: "D-01" }]);
    addTask(box, "Read CSV", { from: "REQ-02" });
  });
  return box;
}

/** What `collided` has to come to, whichever way its branches are joined. */
export function expectUntangled(box) {
  expect(entry(box, "Import").id).toBe("REQ-02");
  expect(entry(box, "Export").id).toBe("REQ-03");
  expect(
    box
      .json("task", "list")
      .tasks.map(({ id, text, progress }) => `${id} ${text} ${progress}`)
      .slice(2)
      .sort(),
  ).toEqual(["T-03 Read CSV pending", "T-04 Zip it pending", "T-05 Write CSV done"]);
  expect(entry(box, "Read CSV").lines).toEqual(expect.arrayContaining(["- Implements: REQ-02", "- Status: active"]));
  expect(entry(box, "Write CSV").lines).toContain("- Implements: REQ-03");
  expect(entry(box, "Zip it").lines).toEqual(expect.arrayContaining(["- Implements: REQ-03", "- Depends on: T-05"]));
  expect(box.json("log", "T-05").events.map(({ event }) => event)).toContain("check");
  expect(box.json("log", "T-03").events).toEqual([]);
  expect(box.json("validate", "plan").issues).toEqual([]);
}
