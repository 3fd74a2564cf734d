import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { sandboxAt } from "../support/sandbox.ts";
import { machine, snapshot } from "./machine.ts";

const ALL = ["hook", "install", "--contracts", "--git", "--commit-msg"];

function script(box, path, text) {
  box.write(path, text);
  chmodSync(box.path(path), 0o755);
}

/** A repo in which git's hooks reach a `specflo` that notes each call, and exits with $VERDICT. */
function repo(options) {
  const box = machine(["bin"], { git: true, ...options });
  box.write(box.at("calls"), "");
  script(box, box.at("bin/specflo"), '#!/bin/sh\necho "$*" >>"$HOME/calls"\nexit "$VERDICT"\n');
  const commit = (VERDICT = "0", cwd = ".") => {
    const env = { PATH: `${box.at("bin")}:${box.env.PATH}`, VERDICT };
    return box.exec("git", "commit", "--allow-empty", "-m", "Change", { env, cwd }).code;
  };
  return { box, commit, calls: () => box.read(box.at("calls")).split("\n").slice(0, -1) };
}

test("--git gives the merge driver to our artifacts only, and keeps other attributes", () => {
  const attributes = "*.md text eol=lf\r\n*.png binary\r\n";
  const box = machine([], { git: true, init: false, files: { ".gitattributes": attributes } });
  box.ok("init", "--projects-dir", "my [own] plans");
  const config = box.read(".git/config");
  box.ok("hook", "install", "--git");
  const attribute = (name, path) => box.git("check-attr", name, "--", path).split(": ").at(-1);
  const names = ["project", "brainstorm", "spec", "plan", "checkpoint", "review-12"];
  const ours = [...names.map((name) => `my [own] plans/a/${name}.md`), "my [own] plans/specflo-index.md"];
  for (const path of [...ours, "docs/specs/auth/login.md", ".specflo/config.yaml"]) {
    expect([path, attribute("merge", path)]).toEqual([path, "specflo"]);
  }
  for (const path of ["plan.md", "my [own] plans/a/notes.md"]) expect(attribute("merge", path)).toBe("unspecified");
  expect(attribute("eol", ours[0])).toBe("lf");
  expect(box.git("config", "merge.specflo.driver")).toBe("specflo merge-driver %O %A %B %P");
  expect([box.exists(".claude"), box.json("hook", "install", "--git").changed]).toEqual([false, false]);
  box.ok("hook", "uninstall", "--git");
  expect([box.read(".gitattributes"), box.read(".git/config")]).toEqual([attributes, config]);
});

test("the git hooks run specflo, whose refusal stops the commit, and uninstall leaves no trace", () => {
  const { box, commit, calls } = repo();
  const before = snapshot(box.path(".git/hooks"));
  box.ok(...ALL);
  expect(box.json(...ALL).changed).toBe(false);
  expect(commit("1")).toBe(1);
  expect(commit("0")).toBe(0);
  expect(calls()).toEqual([
    "contract check --staged",
    "contract check --staged",
    "hook commit-msg .git/COMMIT_EDITMSG",
  ]);
  box.ok("hook", "uninstall");
  expect([snapshot(box.path(".git/hooks")), box.git("status", "--porcelain")]).toEqual([before, ""]);
});

test.each([
  ["shell", '#!/usr/bin/env bash\nset -eu\necho theirs >>"$HOME/calls"\nexit 3\n'],
  ["Perl", '#!/usr/bin/perl\nopen F, ">>$ENV{HOME}/calls"; print F "theirs\\n"; exit 3;\n'],
])("an existing %s hook still runs and still decides, and comes back as it was", (_language, text) => {
  const { box, commit, calls } = repo();
  script(box, ".git/hooks/pre-commit", text);
  const before = snapshot(box.path(".git/hooks"));
  for (const _twice of [1, 2]) box.ok("hook", "install", "--contracts", "--git");
  expect(commit()).toBe(1);
  expect(calls()).toEqual(["contract check --staged", "theirs"]);
  box.ok("hook", "uninstall", "--contracts");
  expect(snapshot(box.path(".git/hooks"))).toEqual(before);
});

test("a hook that the user switched off is not switched on, and nothing else is installed", () => {
  const { box } = repo();
  box.write(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n");
  expect(box.run(...ALL)).toMatchObject({ code: 1, stderr: expect.stringContaining("not executable") });
  expect(box.git("status", "--porcelain")).toBe("");
});

test("under a manager with husky's layout the block goes in the user's script, not the generated one", () => {
  const { box, commit, calls } = repo({ files: { ".husky/pre-commit": 'echo theirs >>"$HOME/calls"\n' } });
  script(box, ".husky/_/pre-commit", '#!/bin/sh\n. "$(dirname "$0")/h"\n');
  box.write(".husky/_/h", 'sh -e ".husky/$(basename "$0")"\n');
  box.git("config", "core.hooksPath", ".husky/_");
  const generated = snapshot(box.path(".husky/_"));
  box.ok("hook", "install", "--contracts", "--git");
  expect(commit()).toBe(0);
  expect(calls()).toEqual(["contract check --staged", "theirs"]);
  expect([snapshot(box.path(".husky/_")), box.git("config", "core.hooksPath")]).toEqual([generated, ".husky/_"]);
});

test("in a hooks folder that all repos share, the check runs for this repo alone", () => {
  const { box, commit, calls } = repo();
  box.git("config", "--global", "core.hooksPath", box.at("hooks"));
  box.ok("hook", "install", "--contracts", "--git");
  box.git("init", "-q", "../other");
  expect([commit("1", "../other"), calls()]).toEqual([0, []]);
  expect(commit("1")).toBe(1);
});

test("a specflo root below the top of the repo is where the hooks run", () => {
  const { box, commit, calls } = repo({ init: false });
  mkdirSync(box.path("apps/web"), { recursive: true });
  const app = sandboxAt(box.path("apps/web"), box.env);
  app.ok("init");
  app.ok(...ALL);
  commit();
  const message = box.path(".git/COMMIT_EDITMSG");
  expect(calls()).toEqual(["-C apps/web/ contract check --staged", `-C apps/web/ hook commit-msg ${message}`]);
  expect(box.git("check-attr", "merge", "apps/web/docs/projects/a/plan.md")).toEndWith("specflo");
});

test("outside a git repository --git is refused", () => {
  expect(machine([]).run("hook", "install", "--git")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/git init/),
  });
});

test("one script that serves several hooks through links runs each check under its own hook only", () => {
  const { box, commit, calls } = repo();
  const text = '#!/bin/sh\necho "theirs $(basename "$0")" >>"$HOME/calls"\n';
  script(box, "hook.sh", text);
  for (const name of ["pre-commit", "commit-msg", "post-commit"]) {
    symlinkSync("../../hook.sh", box.path(`.git/hooks/${name}`));
  }
  box.ok(...ALL);
  expect([box.json(...ALL).changed, commit()]).toEqual([false, 0]);
  expect(calls()).toEqual([
    "contract check --staged",
    "theirs pre-commit",
    "hook commit-msg .git/COMMIT_EDITMSG",
    "theirs commit-msg",
    "theirs post-commit",
  ]);
  box.ok("hook", "uninstall");
  expect(box.read("hook.sh")).toBe(text);
});

test("in a script that other repos link to, the check runs for this repo alone", () => {
  const { box, commit, calls } = repo();
  script(box, box.at("shared.sh"), "#!/bin/sh\ntrue\n");
  box.git("init", "-q", "../other");
  for (const root of [".", "../other"]) symlinkSync(box.at("shared.sh"), box.path(`${root}/.git/hooks/pre-commit`));
  box.ok("hook", "install", "--contracts", "--git");
  expect([commit("1", "../other"), calls()]).toEqual([0, []]);
  expect(commit("1")).toBe(1);
});

test("a hook in another language that goes by its own name is not renamed, and still decides", () => {
  const { box, commit } = repo();
  script(box, ".git/hooks/pre-commit", "#!/usr/bin/perl\nexit 1 if $0 =~ /pre-commit$/;\n");
  expect(box.run(...ALL)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("specflo contract check --staged"),
  });
  expect(commit()).toBe(1);
});

test("doctor names the file to edit when the block in .gitattributes is broken", () => {
  const box = machine([], { git: true, files: { ".gitattributes": "# specflo:begin\n" } });
  const finding = JSON.parse(box.run("doctor", "--json").stdout).findings.find(({ name }) => name === "merge-driver");
  expect(finding).toMatchObject({ status: "fault", fix: expect.stringContaining(".gitattributes") });
});
