import { afterAll, expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { delimiter, join } from "node:path";
import { buildProject, PLAN } from "../support/projects.ts";
import { sandbox, sandboxAt } from "../support/sandbox.ts";
import { addTask, collided, entry, expectUntangled, forked, on, removeTemplates, tryGit } from "./branches.ts";

afterAll(removeTemplates);

test("a change that is written while repair waits for git is kept", () => {
  const box = collided();
  tryGit(box, "merge", "feature");
  const [once, git] = [join(box.base, "once"), join(box.base, "bin/git")];
  const write = `mkdir ${once} 2>/dev/null && echo "Written meanwhile." >>${PLAN}`;
  box.write(git, `#!/bin/sh\ncase "$*" in *merge-base*) ${write};; esac\nexec ${Bun.which("git")} "$@"\n`);
  chmodSync(git, 0o755);
  box.ok("repair", { env: { PATH: join(box.base, "bin") + delimiter + box.env.PATH } });
  expect(box.read(PLAN)).toContain("Written meanwhile.");
  expectUntangled(box);
});

test("a plan far larger than a pipe, in a repo with SHA-256 names, is mended and its old tasks stay as they are", () => {
  const box = sandbox();
  box.git("init", "-q", "-b", "main", "--object-format=sha256");
  buildProject(box, { tasks: Array.from({ length: 20 }, () => ({ acceptance: "é".repeat(20_000) })) });
  box.commit("Plan");
  box.git("branch", "feature");
  const tasks = box
    .read(PLAN)
    .match(/### T-01.*(?=\n## )/s)[0]
    .split("\n## ")[0];
  on(box, "feature", () => addTask(box, "Theirs", { "depends-on": "T-10" }));
  on(box, "main", () => addTask(box, "Ours"));
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expect(box.read(PLAN).includes(tasks)).toBe(true);
  expect([entry(box, "Ours").id, entry(box, "Theirs").id]).toEqual(["T-21", "T-22"]);
});

test("a sound merge is left alone in a clone too shallow to hold its base", () => {
  const box = forked();
  on(box, "main", () => box.ok("task", "start", "T-01"));
  box.git("branch", "-f", "feature");
  on(box, "feature", () => box.ok("task", "edit", "T-01", "--text", "Reworded", "--acceptance", "Quite new"));
  on(box, "main", () => box.ok("task", "edit", "T-02", "--text", "Retold", "--acceptance", "Newer still"));
  tryGit(box, "merge", "--no-commit", "feature");
  box.ok("repair");
  box.commit("Merge");
  box.git("clone", "-q", "--depth=2", `file://${box.root}`, "../shallow");
  const clone = sandboxAt(join(box.base, "shallow"), box.env);
  expect(clone.json("repair")).toMatchObject({ mended: [], unresolved: [] });
});
