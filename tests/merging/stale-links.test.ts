import { afterAll, expect, test } from "bun:test";
import { staleLinkIssues } from "../../src/core/merging/stale-links.ts";
import { ProjectFiles } from "../../src/core/projects/project-files.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import { add, SPEC } from "../support/projects.ts";
import { entry, forked, on, removeTemplates, tryGit } from "./branches.ts";

afterAll(removeTemplates);

const issuesOf = (box) => staleLinkIssues(new ProjectFiles(loadWorkspace(box.root), "demo"));

/** The feature's D-02 is D-03 on main, and the feature has gone on to cite it as D-02. */
function goneOn(driver) {
  const box = forked({ driver });
  on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }]));
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  tryGit(box, "merge", "feature");
  box.ok("repair");
  box.commit("Merge");
  on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
  box.git("checkout", "-q", "main");
  return box;
}

const SILENT = {
  "a second merge": (box) => box.git("merge", "-q", "feature"),
  "a cherry-pick": (box) => box.git("cherry-pick", "feature"),
  "a rebase": (box) => box.git("rebase", "-q", "main", "feature"),
  "a merge that another has followed": (box) => {
    box.git("branch", "other");
    box.git("merge", "-q", "feature");
    on(box, "other", () => box.write("other.txt", "x\n"));
    box.git("checkout", "-q", "main");
    box.git("merge", "-q", "other");
  },
};

test.each(Object.keys(SILENT))("a link left in the old numbers by %s is noticed until it is repaired", async (way) => {
  const box = goneOn(true);
  expect(await issuesOf(box)).toEqual([]);
  SILENT[way](box);
  expect(entry(box, "Export").lines).toContain("- Derives from: D-02");
  expect((await issuesOf(box)).join()).toContain(SPEC);
  for (const command of [["validate"], ["advance"], ["run", "--command", "true"]]) {
    expect(box.run(...command).stderr).toContain("Run `specflo repair`");
  }
  box.ok("repair");
  expect(entry(box, "Export").lines).toContain("- Derives from: D-03");
  expect(await issuesOf(box)).toEqual([]);
});

test("a link that a person changes after a sound merge is theirs, although it is the branch's old number", async () => {
  const box = forked();
  on(box, "feature", () => {
    add(box, "decision", [{ text: "Use CSV" }]);
    add(box, "requirement", [{ text: "Export", from: "D-02" }]);
  });
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  on(box, "feature", () => box.write("code.txt", "x\n"));
  tryGit(box, "rebase", "main");
  box.ok("repair");
  box.git("rebase", "--continue");
  box.ok("requirement", "edit", "REQ-02", "--from", "D-02");
  expect(await issuesOf(box)).toEqual([]);
  box.ok("repair");
  expect(entry(box, "Export").lines).toContain("- Derives from: D-02");
});
