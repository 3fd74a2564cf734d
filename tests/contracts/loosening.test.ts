import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { project } from "../support/projects.ts";
import { BAD, CONTRACT, contractText, forbidding, GOOD, NO_STORAGE } from "./fixtures.ts";

const FILES = { [CONTRACT]: contractText([NO_STORAGE]), "src/a.ts": GOOD, "src/old.ts": BAD };
const LOOSE = contractText([forbidding("/sessionStorage/")]);

function started(task = {}) {
  const box = project({ git: true, files: FILES, tasks: [task] });
  box.ok("task", "start", "T-01");
  return box;
}

test.each([
  ["changing the pattern", (box) => box.write(CONTRACT, LOOSE)],
  ["narrowing the scope", (box) => box.write(CONTRACT, contractText([{ ...NO_STORAGE, scope: ["src/old.ts"] }]))],
  ["deleting the contracts", (box) => rmSync(join(box.root, "docs/contracts"), { recursive: true })],
  ["moving contracts_dir", (box) => box.ok("config", "set", "contracts_dir", "elsewhere")],
  ["taking a baseline", (box) => box.ok("contract", "baseline")],
])("a task cannot hide its violation by %s", (_, loosen) => {
  const box = started({ files: "docs/, src/" });
  box.write("src/a.ts", BAD);
  box.commit("Work");
  loosen(box);
  box.commit("Loosen");
  const { code, stderr } = box.run("task", "done");
  expect([code, stderr.match(/src\/\S+/g)]).toEqual([1, ["src/a.ts:1:1:"]]);
  box.write("src/a.ts", GOOD);
  expect(box.json("task", "done").progress).toBe("done");
});

test("a task that lists a contract in its Files is judged by that contract's new text", () => {
  const box = started();
  box.write("src/a.ts", BAD);
  box.write(CONTRACT, LOOSE);
  expect(box.run("task", "done").stderr).toContain("before it was loosened");
  box.ok("task", "edit", "T-01", "--files", CONTRACT);
  expect(box.json("task", "done").progress).toBe("done");
});

test("a waiver lets a task finish, and verify says how much was waived", () => {
  const box = started();
  box.write("src/a.ts", BAD);
  box.ok("contract", "waive", "AUTH-001", "--reason", "Agreed", "--expires", "30d");
  box.ok("task", "done");
  expect(box.run("verify")).toMatchObject({ code: 0, stdout: expect.stringContaining("2 waived") });
});
