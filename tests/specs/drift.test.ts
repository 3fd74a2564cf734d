import { expect, test } from "bun:test";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { checkTargets } from "../../src/core/specs/check-targets.ts";
import { sandbox, sandboxAt } from "../support/sandbox.ts";
import { AUTH, addLiving, driftOf, livingRepo } from "./fixtures.ts";

test("drift tells changed code from a changed requirement, and a new proof clears both", () => {
  const box = livingRepo();
  box.ok("verify", "--record");
  expect(box.ok("drift", "--strict")).toBe("No drift.\n");
  box.write("src/other.txt", "unrelated\n");
  box.replace(AUTH, "Acceptance: Seen", "Acceptance: Seen at once");
  expect(driftOf(box)).toEqual(["requirement-changed AUTH-01"]);
  box.write("src/login.txt", "ok, and more\n");
  expect(driftOf(box)).toEqual(["code-changed AUTH-01"]);
  expect([box.run("drift").code, box.run("drift", "--strict").code]).toEqual([0, 1]);
  box.ok("verify", "--record");
  expect(driftOf(box)).toEqual([]);
});

test("code behind a link drifts, and counts as changed, like any other", () => {
  const box = sandbox({ git: true, files: { "lib/a.txt": "ok\n", "src/own.txt": "ok\n" } });
  symlinkSync("../lib/a.txt", box.path("src/file.txt"));
  symlinkSync("../lib", box.path("src/folder"));
  const lists = ["src/file.txt", "src/folder", "src/*/*.txt", "src/own.txt"];
  addLiving(
    box,
    lists.map((files) => ({ files, check: "test -d .git" })),
  );
  box.ok("verify", "--record");
  box.commit("Proven");
  expect(driftOf(box)).toEqual([]);
  box.write("lib/a.txt", "changed\n");
  expect(driftOf(box)).toEqual(["code-changed AUTH-01", "code-changed AUTH-02", "code-changed AUTH-03"]);
  expect(box.json("verify", "--changed", "HEAD").checks).toMatchObject([{ ids: ["AUTH-01", "AUTH-02", "AUTH-03"] }]);
});

test("a proof survives a squash merge, a shallow clone and a checkout with CRLF", () => {
  const box = livingRepo();
  box.git("switch", "-qc", "work");
  addLiving(box, [{ check: "test -d src", files: "**" }]);
  box.write("src/login.txt", "ok\nagain\n");
  box.ok("verify", "--record");
  box.commit("Work");
  box.git("switch", "-q", "main");
  box.git("merge", "--squash", "work");
  box.commit("Squashed");
  box.git("clone", "-q", "--depth=1", "-c", "core.autocrlf=true", `file://${box.root}`, "../clone");
  const clone = sandboxAt(box.path("../clone"), box.env);
  expect(clone.read("src/login.txt")).toContain("\r\n");
  expect(driftOf(clone)).toEqual([]);
  clone.write("src/new.txt", "x");
  expect(driftOf(clone)).toEqual(["code-changed AUTH-02"]);
});

test("drift reports files and check targets that are gone and requirements with no check, and runs nothing", () => {
  const box = livingRepo();
  addLiving(box, [{ files: "lib/**" }, { check: "touch ran" }]);
  rmSync(box.path("src/login.txt"));
  expect(driftOf(box).filter((line) => !line.startsWith("unproven"))).toEqual([
    "file-gone AUTH-01",
    "check-target-gone AUTH-01",
    "file-gone AUTH-02",
    "no-check AUTH-02",
  ]);
  expect(box.exists("ran")).toBe(false);
});

test("drift calls git once, however many globs there are", () => {
  const box = livingRepo();
  addLiving(
    box,
    Array.from({ length: 40 }, (_, at) => ({ area: `area${at % 4}`, files: `src/${at}/**` })),
  );
  box.write("../bin/git", `#!/bin/sh\necho call >> "${box.base}/calls"\nexec "${Bun.which("git")}" "$@"\n`);
  chmodSync(box.path("../bin/git"), 0o755);
  box.ok("drift", { env: { PATH: `${box.base}/bin:${box.env.PATH}` } });
  expect(box.read("../calls")).toBe("call\n");
});

test.each([
  ["pytest tests/test_a.py::test_b -q", ["tests/test_a.py"]],
  ["cd web && bun test 'src/a.test.ts'", ["web", "web/src/a.test.ts"]],
  ["./run > out/log.txt && grep -q a/b.c out/log.txt", ["run"]],
  ["test ! -e old/file.ts", []],
  ["go test ./... && curl example.test/a.js && npm test", []],
])("the targets of `%s` are %j", (command, targets) => {
  expect(checkTargets(command, () => false)).toEqual(targets);
});

test("drift names a check that failed when it was last run, until it passes again", () => {
  const box = livingRepo();
  box.ok("verify", "--record");
  box.write("src/login.txt", "bad\n");
  box.run("verify", "--record");
  expect(driftOf(box)).toEqual(["failing AUTH-01", "code-changed AUTH-01"]);
  box.write("src/login.txt", "ok\n");
  box.ok("verify", "--record");
  expect(driftOf(box)).toEqual([]);
});
