import { afterAll, expect, test } from "bun:test";
import { readdirSync } from "node:fs";
import { ProjectFiles } from "../../src/core/projects/project-files.ts";
import { reviewIssue } from "../../src/core/projects/reviews.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import {
  add,
  BRAINSTORM,
  buildProject,
  DIR,
  finish,
  LEDGER,
  PLAN,
  passReview,
  project,
  SPEC,
} from "../support/projects.ts";
import { sandbox, sandboxAt } from "../support/sandbox.ts";
import {
  addTask,
  collided,
  entriesOf,
  entry,
  expectUntangled,
  forked,
  keepBoth,
  on,
  removeTemplates,
  roundsOf,
  tryGit,
  unmerged,
} from "./branches.ts";

afterAll(removeTemplates);

const CONFIG = ".specflo/config.yaml";

test("in the middle of a merge it renumbers their side, stages the files, and only adds to the ledger", () => {
  const box = collided();
  box.git("config", "merge.conflictStyle", "diff3");
  tryGit(box, "merge", "feature");
  const [ledger, status] = [box.read(LEDGER), box.git("diff")];
  const planned = box.json("repair", "--dry-run");
  expect(box.git("diff")).toBe(status);
  expect(planned.renumbered).toEqual([
    { scope: DIR, from: "REQ-02", to: "REQ-03", text: "Export" },
    { scope: DIR, from: "T-03", to: "T-05", text: "Write CSV" },
  ]);
  expect(box.json("repair")).toEqual({ ...planned, dry_run: false });
  expectUntangled(box);
  expect(box.read(LEDGER)).toStartWith(ledger);
  expect(box.git("diff", "--name-only")).toBe("");
  expect(box.ok("repair")).toBe("Nothing to repair.\n");
});

test("the main branch keeps its numbers when it is merged into the feature", () => {
  const box = collided();
  box.git("checkout", "-q", "feature");
  tryGit(box, "merge", "main");
  box.ok("repair");
  expectUntangled(box);
});

test.each([
  ["a merge", ["merge", "feature"]],
  ["a cherry-pick", ["cherry-pick", "feature"]],
  ["a squash", ["merge", "--squash", "feature"]],
  ["a rebase", ["rebase", "main", "feature"]],
])("it mends %s that was committed with both sides kept", (_, words) => {
  const box = collided({ driver: words.includes("--squash") });
  tryGit(box, ...words);
  keepBoth(box);
  if (words[0] === "merge") box.commit("Join");
  else tryGit(box, words[0], "--continue");
  box.commit("Something later");
  expect(box.run("validate").stderr).toContain("specflo repair");
  box.ok("repair");
  expectUntangled(box);
});

test.each([
  ["committed conflict markers", (box) => !tryGit(box, "merge", "feature") && box.commit("Merge")],
  ["a squash that is not committed", (box) => tryGit(box, "merge", "--squash", "feature")],
  [
    "a stash that was popped",
    (box) => {
      box.git("checkout", "-q", "--detach", "feature");
      box.git("reset", "-q", "--soft", "HEAD^");
      box.git("stash", "-q");
      box.git("checkout", "-q", "main");
      tryGit(box, "stash", "pop");
    },
  ],
])("it mends %s", (_, join) => {
  const box = collided();
  join(box);
  box.ok("repair");
  expectUntangled(box);
  expect(unmerged(box)).toEqual([]);
});

test("a true conflict stays, and what a person wrote meanwhile is kept", () => {
  const box = collided();
  on(box, "feature", () => box.ok("task", "edit", "T-01", "--acceptance", "As T-03 does"));
  on(box, "main", () => box.ok("task", "edit", "T-01", "--acceptance", "Fast"));
  tryGit(box, "merge", "feature");
  box.replace(PLAN, "— Second", "— Second, reworded");
  const { code, stderr } = box.run("repair");
  expect(code).toBe(1);
  expect(stderr).toMatch(/plan\.md:\d+: both sides changed this/);
  expect(unmerged(box)).toEqual([PLAN]);
  box.replace(
    PLAN,
    /<{7}.*\n- Acceptance: Fast\n={7}\n- Acceptance: As T-05 does\n>{7}.*\n/,
    "- Acceptance: Fast, as T-05\n",
  );
  box.ok("repair");
  expect(unmerged(box)).toEqual([]);
  expect(entry(box, "First").lines).toContain("- Acceptance: Fast, as T-05");
  expect(entry(box, "Second, reworded").id).toBe("T-02");
  expectUntangled(box);
});

test("each of two IDs with a slash between them follows its entry, and a folder named after one does not", () => {
  const box = collided();
  on(box, "feature", () => addTask(box, "Test it", { acceptance: "T-03/T-01 and T-01/T-03 fill T-03/out" }));
  box.git("checkout", "-q", "main");
  tryGit(box, "merge", "feature");
  box.ok("repair");
  const { id } = entry(box, "Write CSV");
  expect(id).not.toBe("T-03");
  expect(entry(box, "Test it").lines).toContain(`- Acceptance: ${id}/T-01 and T-01/${id} fill T-03/out`);
});

test("a line that neither side wrote is reported and left alone", () => {
  const box = collided({ driver: true });
  tryGit(box, "merge", "feature");
  box.replace(PLAN, "## Global constraints", "Start with T-03.\n\n## Global constraints");
  const { unresolved } = box.json("repair");
  const line = box.read(PLAN).split("\n").indexOf("Start with T-03.") + 1;
  expect(unresolved).toEqual([
    { file: PLAN, line, message: expect.stringContaining("ours is now T-03, and theirs T-05") },
  ]);
  expectUntangled(box);
});

test("a person's own renumbering stands, and the links and evidence follow it", () => {
  const box = collided({ driver: true });
  tryGit(box, "merge", "feature");
  box.replace(PLAN, "T-03 — Write CSV", "T-05 — Write CSV");
  box.replace(SPEC, "REQ-02 — Export", "REQ-03 — Export");
  box.commit("Merge");
  box.ok("repair");
  expectUntangled(box);
  box.ok("task", "edit", "T-04", "--depends-on", "T-03");
  expect(box.json("repair").mended).toEqual([]);
});

test("a requirement that a person left out is not brought back, and its tasks do not adopt the other", () => {
  const box = collided();
  tryGit(box, "merge", "feature");
  box.git("checkout", "--ours", SPEC);
  expect(box.json("repair").unresolved).toMatchObject([
    { file: SPEC, message: expect.stringContaining("(Export) was left out") },
  ]);
  expect(box.read(SPEC)).not.toContain("Export");
  expect(entry(box, "Write CSV").lines).toContain("- Implements: REQ-03");
});

test("with no history to go by, a cited duplicate is reported and an uncited one renumbered", () => {
  for (const git of [false, true]) {
    const box = project({ tasks: [{ text: "First" }, { "depends-on": "T-01" }] });
    const copy = (id) => `### ${id} — Other ${id.at(-1)}\n- Implements: REQ-01\n- Status: active\n\n`;
    box.replace(PLAN, "## Open questions", `${copy("T-01")}${copy("T-02")}## Open questions`);
    if (git) {
      box.git("init", "-q");
      box.commit("Everything at once");
    }
    const { renumbered, unresolved } = box.json("repair");
    expect(renumbered).toMatchObject([{ from: "T-02", to: "T-03", text: "Other 2" }]);
    expect(unresolved).toMatchObject([{ file: PLAN, message: expect.stringContaining("T-01 is defined twice") }]);
    expect(entry(box, "Other 1").id).toBe("T-01");
  }
});

test("approvals, proof and a review's verdict hold where only an ID moved, and commands are not touched", () => {
  const box = forked();
  on(box, "feature", () => {
    add(box, "decision", [{ text: "Use CSV" }]);
    add(box, "requirement", [{ text: "Export as D-02 says", from: "D-02" }]);
    addTask(box, "Write as D-02 says", { from: "REQ-02", check: "test D-02 = D-0$((1+1))", files: "D-02" });
    box.ok("approve", "T-03", "--reason", "Agreed");
    finish(box, "T-03");
    box.ok("section", "set", "plan", "Approach", "--text", "See D-02, D-01/D-02, other/D-02, D-02-b and D-020.");
    passReview(box, "--of", "spec");
  });
  const status = box.json("status");
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expect(entry(box, "Write as D-03 says").lines).toEqual(
    expect.arrayContaining(["- Check: test D-02 = D-0$((1+1))", "- Files: D-02"]),
  );
  expect(box.read(PLAN)).toContain("See D-03, D-01/D-03, other/D-02, D-02-b and D-020.");
  expect(box.json("status")).toEqual(status);
  expect(box.read(SPEC)).toContain("Export as D-03 says");
  expect(reviewIssue(new ProjectFiles(loadWorkspace(box.root), "demo"), "spec")).toBeNull();
});

test.each([false, true])("two review-1.md become rounds in order, in the ledger too (committed: %p)", (committed) => {
  const box = forked();
  const review = (verdict, reason) => {
    box.ok("review", "start");
    box.ok("review", "done", "--verdict", verdict, "--reason", reason);
  };
  on(box, "feature", () => {
    review("changes-requested", "Theirs");
    review("waived", "Unlike review-1.md");
  });
  on(box, "main", () => review("ready-to-merge", "Ours"));
  tryGit(box, "merge", "feature");
  if (committed) {
    keepBoth(box);
    box.commit("Merge");
  }
  box.ok("repair");
  const said = roundsOf(box).map((file) =>
    box
      .read(`${DIR}/${file}`)
      .match(/^(round|reason): .*|^# .*/gm)
      .join(" | "),
  );
  expect(said).toEqual([
    "round: 1 | reason: Ours | # Review round 1",
    "round: 2 | reason: Theirs | # Review round 2",
    "round: 3 | reason: Unlike review-2.md | # Review round 3",
  ]);
  const verdicts = box.json("log").events.filter(({ event }) => event === "verdict");
  expect(verdicts.map(({ round, verdict }) => `${round} ${verdict}`)).toEqual([
    "2 changes-requested",
    "3 waived",
    "1 ready-to-merge",
  ]);
  expect(box.json("repair").mended).toEqual([]);
});

test("it says so when a passing round has come to stand after one that asked for changes", () => {
  const box = forked();
  on(box, "feature", () => passReview(box));
  on(box, "main", () => {
    box.ok("review", "start");
    box.ok("review", "done", "--verdict", "changes-requested");
  });
  tryGit(box, "merge", "feature");
  expect(box.run("repair").stderr).toContain("review-1.md asked for changes");
});

test.each([false, true])("two active projects, the index and its notes are settled (committed: %p)", (committed) => {
  const box = forked();
  const index = "docs/projects/specflo-index.md";
  on(box, "main", () => box.ok("index"));
  box.git("branch", "-f", "feature");
  on(box, "feature", () => {
    box.ok("new", "Theirs");
    box.replace(index, "<!-- notes:end", "A note.\n<!-- notes:end");
  });
  on(box, "main", () => box.ok("new", "Ours"));
  tryGit(box, "merge", "feature");
  if (committed) {
    keepBoth(box);
    box.commit("Merge");
  }
  box.ok("repair");
  expect(box.read(CONFIG).match(/^active_project.*/gm)).toEqual(["active_project: ours"]);
  const mended = box.read(index);
  box.ok("index");
  expect(box.read(index)).toBe(mended);
  expect(mended).toContain("A note.");
});

test("one project that both branches created becomes one, with the entries of both", () => {
  const box = sandbox({ git: true });
  box.git("branch", "feature");
  for (const branch of ["feature", "main"]) {
    const [decisions, requirements, tasks] = ["D", "R", "T"].map((kind) => [{ text: `${kind} of ${branch}` }]);
    on(box, branch, () =>
      buildProject(box, { decisions, requirements: [{ ...requirements[0], from: "D-01" }], tasks }),
    );
  }
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expect(entry(box, "T of feature")).toMatchObject({
    id: "T-02",
    lines: expect.arrayContaining(["- Implements: REQ-02"]),
  });
  expect(entry(box, "R of feature").lines).toContain("- Derives from: D-02");
  expect(entriesOf(box)).toHaveLength(6);
  expect(box.json("validate", "plan").issues).toEqual([]);
  expect(unmerged(box)).toEqual([]);
});

test("an entry that was squashed into main is not added a second time when its branch is merged", () => {
  const box = collided();
  tryGit(box, "merge", "--squash", "feature");
  box.ok("repair");
  box.commit("Squash");
  on(box, "feature", () => box.ok("task", "note", "T-03", "--text", "Mind REQ-02"));
  box.git("checkout", "-q", "main");
  tryGit(box, "merge", "feature");
  box.ok("repair");
  expectUntangled(box);
  expect(entry(box, "Write CSV").lines.join()).toContain("Mind REQ-03");
});

test("a later commit that a rebase applied without stopping is mended when the rebase has finished", () => {
  const box = forked();
  on(box, "feature", () => add(box, "decision", [{ text: "Use CSV" }]));
  on(box, "main", () => add(box, "decision", [{ text: "Use JSON" }]));
  on(box, "feature", () => add(box, "requirement", [{ text: "Export", from: "D-02" }]));
  tryGit(box, "rebase", "main");
  expect(box.ok("repair")).toContain("again when git has finished");
  expect(tryGit(box, "rebase", "--continue")).toBe(true);
  expect(box.json("repair").mended).toContain(SPEC);
  expect(entry(box, "Export").lines).toContain(`- Derives from: ${entry(box, "Use CSV").id}`);
});

test("a checkout with CRLF, below the top of the repo, stays as it is saved", () => {
  const box = sandbox({ git: true, init: false, files: { "app/keep": "" } });
  const app = sandboxAt(box.path("app"), box.env);
  app.ok("init");
  on(box, "main", () => buildProject(app));
  box.git("branch", "feature");
  on(box, "feature", () => addTask(app, "Write CSV"));
  on(box, "main", () => addTask(app, "Read CSV"));
  box.git("config", "core.autocrlf", "true");
  box.git("rm", "-rq", "--cached", ".");
  box.git("reset", "-q", "--hard");
  tryGit(box, "merge", "feature");
  app.ok("repair");
  expect(box.read(`app/${PLAN}`)).toContain("### T-03 — Write CSV\r\n");
  for (const file of readdirSync(box.path(`app/${DIR}`)).filter((name) => name.endsWith(".md"))) {
    expect(box.read(`app/${DIR}/${file}`)).not.toMatch(/[^\r]\n/);
  }
  expect(unmerged(box)).toEqual([]);
});

test("a project with a file that cannot be read is reported and not touched", () => {
  const box = collided();
  tryGit(box, "merge", "feature");
  box.write(BRAINSTORM, Buffer.from("caf\xe9\n", "latin1"));
  const plan = box.read(PLAN);
  expect(box.json("repair").unresolved).toMatchObject([
    { file: BRAINSTORM, message: expect.stringContaining("UTF-8") },
  ]);
  expect(box.read(PLAN)).toBe(plan);
});

test("in a worktree, it mends a rebase that has paused between commits", () => {
  const box = collided();
  box.git("worktree", "add", "-q", "../tree", "feature");
  const tree = sandboxAt(box.path("../tree"), box.env);
  tree.exec("git", "rebase", "-i", "main", { env: { GIT_SEQUENCE_EDITOR: "echo break >>" } });
  keepBoth(tree);
  tree.git("rebase", "--continue");
  expect(tree.json("repair")).toMatchObject({ underway: "rebase", unresolved: [] });
  expectUntangled(tree);
});

test("two picks that git let through with one ID are mended when a third stops", () => {
  const box = forked();
  const first =
    "### T-03 — Write CSV\n- Acceptance: a\n- Verify: b\n- Implements: REQ-01\n- Status: active\n\n### T-01";
  on(box, "feature", () => box.replace(PLAN, "### T-01", first));
  on(box, "feature", () => addTask(box, "Zip it", { "depends-on": "T-03" }));
  on(box, "main", () => addTask(box, "Read CSV"));
  tryGit(box, "cherry-pick", "main..feature");
  box.ok("repair");
  expect(entry(box, "Read CSV").id).toBe("T-03");
  expect(entry(box, "Zip it").lines).toContain(`- Depends on: ${entry(box, "Write CSV").id}`);
});

test("reverting a commit that was renumbered removes its entry, not the one that has its number now", () => {
  const box = forked();
  on(box, "feature", () => addTask(box, "Write CSV"));
  on(box, "main", () => addTask(box, "Read CSV"));
  tryGit(box, "merge", "feature");
  box.ok("repair");
  box.commit("Merge");
  tryGit(box, "revert", "feature");
  box.ok("repair");
  expect(entriesOf(box, [PLAN]).map(({ title }) => title)).toEqual(["First", "Second", "Read CSV"]);
});

test("an entry that stands on one side of the markers only is kept when its branch is merged again", () => {
  const box = forked();
  const decide = (branch, ...texts) =>
    on(box, branch, () =>
      add(
        box,
        "decision",
        texts.map((text) => ({ text })),
      ),
    );
  decide("feature", "Moved");
  decide("main", "One", "Two");
  tryGit(box, "merge", "feature");
  box.ok("repair");
  box.commit("Merge");
  decide("feature", "Later", "Last");
  decide("main", "Three");
  tryGit(box, "merge", "feature");
  // Where git puts the markers depends on its diff. This is one of the ways.
  const [ours, theirs] = ["main", "feature"].map((branch) => `${box.git("show", `${branch}:${BRAINSTORM}`)}\n`);
  const added = /### D-03[\s\S]*(?=## Out of scope)/;
  box.write(BRAINSTORM, ours.replace(added, `<<<<<<< HEAD\n$&=======\n${added.exec(theirs)[0]}>>>>>>> feature\n`));
  box.ok("repair");
  expect(
    entriesOf(box, [BRAINSTORM])
      .map(({ title }) => title)
      .sort(),
  ).toEqual(["Last", "Later", "Moved", "One", "Three", "Two", "decision 1"]);
});
