import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { citableIds } from "../../src/core/contracts/requirement-ids.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import { finish, passReview, project } from "../support/projects.ts";
import { BAD, CONTRACT, contractText, journeyText, NO_STORAGE } from "./fixtures.ts";

test.each([
  ["a rule", contractText([NO_STORAGE]), "src/old.ts:1:1"],
  ["a journey", journeyText("J-PAY", "critical"), "the journey was removed"],
])("removing %s does not complete a project unless a task lists its contract", (_, contract, cause) => {
  const box = project({ git: true, files: { [CONTRACT]: contract, "src/old.ts": BAD } });
  finish(box, "T-01");
  passReview(box);
  rmSync(join(box.root, "docs/contracts"), { recursive: true });
  box.commit("Loosen");
  expect(box.run("advance")).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  box.ok("task", "edit", "T-01", "--files", CONTRACT);
  expect(box.json("advance").complete).toBe(true);
});

test("a contract's link to a project's requirement still resolves once that project is archived", () => {
  const box = project({ git: true });
  finish(box, "T-01");
  passReview(box);
  box.ok("advance");
  box.ok("archive");
  expect([...citableIds(loadWorkspace(box.root), { contracts: [], source: { filesIn: () => [] } })]).toContain(
    "demo/REQ-01",
  );
});
