import { readdirSync } from "node:fs";
import { DIR, project } from "../support/projects.ts";

/** The project `demo` at execute, committed on main, with the branch `feature` at the same commit. */
export function forked({ driver = false, ...options } = {}) {
  const box = project({ git: true, tasks: [{ text: "First" }, { text: "Second" }], ...options });
  if (driver) box.ok("hook", "install", "--git");
  box.commit("Plan");
  box.git("branch", "feature");
  return box;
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
