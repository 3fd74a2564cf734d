import { expect, test } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { cliOf, loadAllCommands, optionsOf } from "../../src/cli/registry.ts";
import { BINARY } from "../support/environment.ts";
import { buildProject, finish, passReview } from "../support/projects.ts";
import { sandbox, sandboxAt } from "../support/sandbox.ts";

/** A whole project, its archive and the commands that read them afterwards, and whether all its checks then pass. */
function goesAllTheWay(box) {
  buildProject(box, { tasks: [{ check: "test -d docs", files: "code.txt" }] });
  finish(box, "T-01");
  expect(box.ok("review", "brief")).toContain("T-01");
  passReview(box);
  box.ok("advance");
  box.ok("archive");
  expect(box.ok("spec", "show", "DEMO-01")).toContain("test -d docs");
  for (const command of ["drift", "list", "next"]) box.ok(command);
  return box.json("verify", "--all").ok;
}

const withCode = () => sandbox({ git: true, files: { "code.txt": "1" } });

test("a project goes all the way in a folder whose path has spaces, quotes and accents", () => {
  const box = withCode();
  box.git("clone", "-q", ".", "../José's $HOME 項目");
  expect(goesAllTheWay(sandboxAt(box.path("../José's $HOME 項目"), box.env))).toBe(true);
});

test("a project goes all the way in a shallow clone", () => {
  const box = withCode();
  box.commit("Second");
  box.git("clone", "-q", "--depth=1", `file://${box.root}`, "../shallow");
  expect(goesAllTheWay(sandboxAt(box.path("../shallow"), box.env))).toBe(true);
});

test("a project goes all the way in a worktree", () => {
  const box = withCode();
  box.git("worktree", "add", "-q", "../tree");
  expect(goesAllTheWay(sandboxAt(box.path("../tree"), box.env))).toBe(true);
});

test("a project goes all the way on a machine with no git", () => {
  const box = sandbox({ files: { "code.txt": "1" } });
  const bin = join(box.home, "bin");
  mkdirSync(bin);
  symlinkSync(BINARY, join(bin, "specflo"));
  expect(goesAllTheWay(sandboxAt(box.root, { ...box.env, PATH: bin }))).toBe(true);
});

/** Commands whose output is a shell script or another program's session. */
const WITHOUT_JSON = ["completion", "launch"];

test("every command has an example, and --json unless it has nothing to report", async () => {
  const commands = (await loadAllCommands()).filter(({ usage }) => usage);
  const cli = cliOf(commands);
  const names = (unmet) => commands.filter(unmet).map(({ paths }) => paths[0].join(" "));
  expect(names(({ usage }) => !usage.examples?.length)).toEqual([]);
  expect(names((command) => !optionsOf(cli, command).some(({ nameSet }) => nameSet.includes("--json")))).toEqual(
    WITHOUT_JSON,
  );
});
