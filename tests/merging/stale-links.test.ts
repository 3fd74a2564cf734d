import { afterAll, expect, test } from "bun:test";
import { requireSoundLinks } from "../../src/core/merging/stale-links.ts";
import { ProjectFiles } from "../../src/core/projects/project-files.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import { add, DIR, finish, PLAN, SPEC } from "../support/projects.ts";
import { addTask, entry, forked, on, removeTemplates, tryGit } from "./branches.ts";

afterAll(removeTemplates);

const issuesOf = (box) =>
  requireSoundLinks(new ProjectFiles(loadWorkspace(box.root), "demo")).then(
    () => [],
    ({ message }) => [message],
  );

const AUTH = "docs/specs/auth.md";
const area = (...titles) =>
  `---\nspecflo: living-spec\nhighest_id: ${titles.length}\n---\n\n## Requirements\n${titles.map((title, index) => `\n### AUTH-0${index + 1} — ${title}\n- Acceptance: ${title} works\n`).join("")}`;

function mergeDecisions(box, settle) {
  on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }]));
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  tryGit(box, "merge", "feature");
  settle();
  box.commit("Merge");
}

/** Each gives one of the feature's entries a new number on main, and lets the feature go on to cite the old one. */
const RENUMBERINGS = {
  "by repair": (box) => {
    mergeDecisions(box, () => box.ok("repair"));
    on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
    return ["- Derives from: D-02", "- Derives from: D-03"];
  },
  "by hand": (box) => {
    mergeDecisions(box, () => {
      box.git("checkout", "-q", "--ours", DIR);
      add(box, "decision", [{ text: "Use CSV" }]);
    });
    on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
    return ["- Derives from: D-02", "- Derives from: D-03"];
  },
  "in a living spec": (box) => {
    on(box, "main", () => box.write(AUTH, area("Login")));
    box.git("branch", "-f", "feature");
    on(box, "feature", () => box.write(AUTH, area("Login", "Logout")));
    on(box, "main", () => box.write(AUTH, area("Login", "Reset")));
    tryGit(box, "merge", "feature");
    box.ok("repair");
    box.commit("Merge");
    on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-01", modifies: "AUTH-02" }]));
    return ["- Modifies: AUTH-02", "- Modifies: AUTH-03"];
  },
};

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

for (const [how, renumber] of Object.entries(RENUMBERINGS)) {
  test.each(Object.keys(SILENT))(
    `after a renumbering ${how}, a link left by %s is noticed until it is repaired`,
    async (way) => {
      const box = forked({ driver: true });
      const [stale, sound] = renumber(box);
      box.git("checkout", "-q", "main");
      expect(await issuesOf(box)).toEqual([]);
      SILENT[way](box);
      expect(entry(box, "Export").lines).toContain(stale);
      expect((await issuesOf(box)).join()).toContain(SPEC);
      for (const command of [
        ...(how === "by repair" ? [["validate"]] : []),
        ["advance"],
        ["archive"],
        ["run", "--command", "true"],
      ]) {
        expect(box.run(...command).stderr).toContain("Run `specflo repair`");
      }
      box.ok("repair");
      expect(entry(box, "Export").lines).toContain(sound);
      expect(await issuesOf(box)).toEqual([]);

      // From here on the old number is a person's choice.
      box.replace(SPEC, sound, stale);
      expect(await issuesOf(box)).toEqual([]);
    },
  );
}

test.each([false, true])(
  "a commit picked without the entry that it cites does not adopt another (driver: %p)",
  async (driver) => {
    const box = forked({ driver });
    on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }]));
    on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
    on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
    box.git("cherry-pick", "feature");
    expect((await issuesOf(box)).join()).toContain(SPEC);
    expect(box.run("repair").stderr).toContain("D-02 (Use CSV) was left out");
    expect(entry(box, "Use JSON").id).toBe("D-02");
    expect(entry(box, "Export").lines).toContain("- Derives from: D-03");
    expect(await issuesOf(box)).toEqual([]);
  },
);

test.each([false, true])("a picked commit that finishes its own T-03 does not finish ours (driver: %p)", (driver) => {
  const box = forked({ driver });
  on(box, "feature", () => addTask(box, "Write CSV", { check: "test -d docs" }));
  on(box, "feature", () => finish(box, "T-03"));
  on(box, "main", () => addTask(box, "Read CSV", { check: "test -d docs" }));
  const before = entry(box, "Read CSV");
  tryGit(box, "cherry-pick", "feature");
  expect(entry(box, "Read CSV").lines).toContain("- Progress: done");
  expect(box.run("repair").stderr).toContain("T-03 (Write CSV) was left out");
  expect(entry(box, "Read CSV")).toEqual(before);
  expect(box.json("log", "T-03").events).toEqual([]);
});

test("several picked commits that cite what was left behind are each renumbered once", () => {
  const box = forked();
  on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }, { text: "Use ZIP" }]));
  on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
  on(box, "feature", () => add(box, "requirement", [{ text: "Pack", from: "D-03" }]));
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  box.git("cherry-pick", "feature~1", "feature");
  box.run("repair");
  const cited = ["Export", "Pack"].map((title) => entry(box, title).lines.find((line) => line.includes("Derives")));
  expect(cited).toEqual(["- Derives from: D-04", "- Derives from: D-03"]);
});

test("what several picked commits did in turn to their T-03 is all taken back from ours", () => {
  const box = forked();
  on(box, "feature", () => addTask(box, "Write CSV", { check: "test -d docs" }));
  on(box, "feature", () => box.ok("task", "start", "T-03"));
  on(box, "feature", () => box.ok("task", "done", "T-03"));
  on(box, "main", () => addTask(box, "Read CSV", { check: "test -d docs" }));
  const before = box.read(PLAN);
  box.git("cherry-pick", "feature~1", "feature");
  expect(box.json("repair").unresolved).toMatchObject([{ message: expect.stringContaining("(Write CSV) was left") }]);
  expect(box.read(PLAN)).toBe(before);
  expect(box.json("log", "T-03").events).toEqual([]);
  expect(box.json("repair")).toMatchObject({ mended: [], unresolved: [] });
});

test("our T-03 stays done if we finished it ourselves after a picked commit had", () => {
  const box = forked();
  on(box, "feature", () => addTask(box, "Write CSV", { check: "test -d docs" }));
  on(box, "feature", () => finish(box, "T-03"));
  on(box, "main", () => addTask(box, "Read CSV", { check: "test -d docs" }));
  box.git("cherry-pick", "feature");
  box.ok("task", "reopen", "T-03");
  finish(box, "T-03");
  const finished = entry(box, "Read CSV");
  expect(box.run("repair").stderr).toContain("T-03 (Write CSV) was left out");
  expect(entry(box, "Read CSV")).toEqual(finished);
});

test.each([false, true])("a field that a picked commit removes from its T-03 stays in ours (driver: %p)", (driver) => {
  const box = forked({ driver });
  on(box, "feature", () => addTask(box, "Write CSV", { "depends-on": "T-01" }));
  on(box, "feature", () => box.replace(PLAN, "- Depends on: T-01\n", ""));
  on(box, "main", () => addTask(box, "Read CSV", { "depends-on": "T-01" }));
  const before = box.read(PLAN);
  box.git("cherry-pick", "feature");
  expect(box.read(PLAN)).not.toContain("- Depends on: T-01");
  box.run("repair");
  expect(box.read(PLAN)).toBe(before);
});

test("a quick fix is not completed while it cites another project's entry by an old number", () => {
  const box = forked();
  mergeDecisions(box, () => box.ok("repair"));
  on(box, "feature", () => box.ok("quick", "Follow demo/D-02", "--check", "test -d docs"));
  box.git("checkout", "-q", "main");
  box.git("merge", "-q", "feature");
  expect(box.run("task", "done").stderr).toContain("Run `specflo repair`");
  box.ok("repair");
  expect(box.read("docs/projects/follow-demo-d-02/plan.md")).toContain("Follow demo/D-03");
  expect(box.json("task", "done")).toMatchObject({ complete: true });
});

test("a picked commit keeps its link to an older entry that the other branch has reworded", async () => {
  const box = forked();
  on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }]));
  on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-01" }]));
  on(box, "main", () => box.ok("decision", "edit", "D-01", "--text", "Quite another wording"));
  box.git("cherry-pick", "feature");
  expect(await issuesOf(box)).toEqual([]);
  expect(box.json("repair")).toMatchObject({ mended: [], unresolved: [] });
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
