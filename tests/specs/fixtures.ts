import { readdirSync } from "node:fs";
import { buildProject, finish, passReview } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

export const AUTH = "docs/specs/auth.md";

export function addLiving(box, items) {
  const filled = items.map((item, index) => ({ area: "auth", text: `Rule ${index + 1}`, acceptance: "Seen", ...item }));
  return box.json("spec", "add", "--batch", "-", { stdin: JSON.stringify(filled) }).ids;
}

/** A git repo whose AUTH-01 covers src/login.txt, with a check that reads that file. */
export function livingRepo(options = {}) {
  const box = sandbox({ git: true, files: { "src/login.txt": "ok\n", "src/other.txt": "ok\n" }, ...options });
  const scenario = ["Given a user, when she signs in, then she is in", "Given a stranger, then he is out"];
  addLiving(box, [{ text: "Sign in", check: "grep -q ok src/login.txt", files: "src/login.txt", scenario }]);
  return box;
}

/** Takes a new project, with one task for each requirement unless told otherwise, to completion. */
export function completeProject(
  box,
  name,
  requirements,
  tasks = requirements.map((_, at) => ({ from: `REQ-${at + 1}` })),
) {
  buildProject(box, { name, requirements, tasks });
  finish(box, ...tasks.map((_, at) => `T-${at + 1}`));
  passReview(box);
  return box.ok("advance");
}

/** Every file's text, for showing that a command changed nothing. */
export function snapshot(box, folder = ".") {
  const entries = readdirSync(box.path(folder), { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => `${entry.parentPath}/${entry.name}`);
  return Object.fromEntries(
    paths.filter((path) => !/\/\.git\/|\/\.specflo\/locks\//.test(path)).map((path) => [path, box.read(path)]),
  );
}

export const driftOf = (box, options = {}) =>
  box.json("drift", options).findings.map(({ kind, id }) => `${kind} ${id}`);
