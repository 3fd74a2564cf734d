import { expect, test } from "bun:test";
import { pathsOverlap } from "../../src/core/projects/claims.ts";
import { buildProject, PLAN, project } from "../support/projects.ts";
import { sandboxAt } from "../support/sandbox.ts";

const claim = (box, name, ...flags) => box.json("next", "--claim", "--as", name, ...flags).task?.id ?? null;
const age = (box, minutes) =>
  box.replace(PLAN, /(?<=Claim: .* at )\S+/, new Date(Date.now() - minutes * 60_000).toISOString());

test("16 parallel claimers get 16 different tasks", async () => {
  const box = project({ tasks: Array(20).fill({}) });
  const runs = await Promise.all(
    Array.from({ length: 16 }, (_, n) => box.start("next", "--claim", "--as", `w${n}`, "--json").done),
  );
  const tasks = runs.map(({ stdout }) => JSON.parse(stdout).task);
  expect(new Set(tasks.map(({ id }) => id)).size).toBe(16);
  expect(tasks.map(({ claim, progress }) => [claim.by, progress])).toEqual(
    runs.map((_, n) => [`w${n}`, "in_progress"]),
  );
  expect(box.run("task", "done").stderr).toContain("Several tasks");
  expect(box.run("task", "done", tasks[3].id, "--as", "w4").stderr).toContain("claimed by w3");
  expect(box.json("task", "done", "--as", "w3").id).toBe(tasks[3].id);
});

test("a claimer never gets a task whose files overlap a held one, and gets its own task back", () => {
  const box = project({
    tasks: [
      { files: "src/a.ts, src/b.ts (new)" },
      { files: "./src/b.ts" },
      { files: "src/**/*.ts" },
      { files: "docs/x.md" },
    ],
  });
  expect(["one", "two", "three", "one"].map((name) => claim(box, name))).toEqual(["T-01", "T-04", null, "T-01"]);
  box.ok("task", "reopen", "T-01");
  expect(claim(box, "three")).toBe("T-01");
});

test("paths overlap as files, folders and globs do", () => {
  const overlapping = [
    ["a/b.ts", "a"],
    ["a/*.ts", "a/b.ts"],
    ["a/*.ts", "a"],
    ["a/**", "a/b/*.ts"],
    ["A.ts", "a.ts"],
  ];
  const apart = [
    ["a/b.ts", "a/b.tsx"],
    ["a/*.ts", "a/b.md"],
    ["a/*", "b/*"],
    ["ab", "a"],
  ];
  expect(overlapping.filter(([a, b]) => !(pathsOverlap(a, b) && pathsOverlap(b, a)))).toEqual([]);
  expect(apart.filter(([a, b]) => pathsOverlap(a, b) || pathsOverlap(b, a))).toEqual([]);
});

test("a claim lapses two hours after the task was last touched", () => {
  const box = project();
  claim(box, "one");
  age(box, 119);
  expect(claim(box, "two")).toBeNull();
  age(box, 121);
  box.ok("task", "note", "T-01", "Still here");
  expect(claim(box, "two")).toBeNull();
  age(box, 121);
  expect(box.json("next", "--claim", "--as", "two").task.claim).toMatchObject({ by: "two", lapsed: false });
});

test("priority orders ready work within a project and across projects, keeping to the current branch", () => {
  const box = project({ git: true, tasks: [{ priority: 3 }, {}, { priority: 1 }] });
  expect(box.json("status").progress.next_actionable).toEqual(["T-03", "T-02", "T-01"]);
  buildProject(box, { name: "Urgent" });
  const across = (...flags) => box.json("next", "--all-projects", ...flags).project;
  expect(across()).toBe("demo");
  box.ok("project", "edit", "--priority", "1");
  expect(across()).toBe("urgent");
  box.ok("project", "edit", "--branch", "hotfix");
  expect([across(), across("--all-branches"), box.json("next").reason]).toEqual(["demo", "urgent", "other-branch"]);
  box.git("checkout", "-q", "-b", "hotfix");
  expect(across()).toBe("urgent");
});

test("an agent in a worktree shares one checkout's claims, and its checks run on its own code", () => {
  const box = project({ git: true, tasks: [{ check: "test -f built" }] });
  box.commit("Plan");
  box.git("worktree", "add", "-q", "../tree");
  const tree = sandboxAt(box.path("../tree"), { ...box.env, SPECFLO_DIRECTORY: box.root });
  expect([claim(tree, "one"), claim(box, "two")]).toEqual(["T-01", null]);
  box.write("built", "");
  expect(tree.run("task", "done").code).toBe(1);
  tree.write("built", "");
  tree.ok("task", "done");
  expect(box.json("status").proof.proven).toBe(1);
});
