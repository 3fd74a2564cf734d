import { expect, test } from "bun:test";
import { until } from "../support/sandbox.ts";
import { fileTasks, PASS, progress, refs, run, runProject, shellAgent, subjects } from "./rig.ts";

const NEW_RULES = "echo dist > .gitignore";

function projectWithSecret(options) {
  const box = runProject({ files: { ".gitignore": ".env\ndata/\n" }, tasks: fileTasks(1), ...options });
  box.write(".env", "TOKEN=hunter2\n");
  box.write("data/rows.db", "hunter2\n");
  return box;
}

function expectSecretKept(box) {
  expect([box.read(".env"), box.read("data/rows.db")]).toEqual(["TOKEN=hunter2\n", "hunter2\n"]);
  expect(box.git("log", "--all", "--format=%s", "--", ".env", "data")).toBe("");
}

/** Kills a run once one of its children has made $OUT/hung. */
async function crash(box, ...argv) {
  const { child, done } = box.start("run", ...argv);
  await until(() => box.exists(`${box.base}/hung`), "the run to hang");
  child.kill("SIGKILL");
  await done;
  await until(() => !box.exists(".git/index.lock"), "git to end");
}

test("git's hooks find the root that a relative SPECFLO_DIRECTORY named", () => {
  const box = runProject({ tasks: fileTasks(1) });
  box.write(".git/hooks/pre-commit", "#!/bin/sh\nspecflo status\n");
  box.exec("chmod", "+x", ".git/hooks/pre-commit");
  const options = { cwd: box.base, env: { SPECFLO_DIRECTORY: "repo" } };
  expect(run(box, ...shellAgent(box), "--once", options).reason).toBe("once");
});

test("a builder that replaces .gitignore gets no ignored file committed or removed, by its task or the next", () => {
  const box = projectWithSecret({ tasks: [...fileTasks(1), { check: "test -f never" }], config: { run_attempts: 1 } });
  const builder = `${NEW_RULES}; touch "$SPECFLO_TASK"; git add -A`;
  const { reason, events } = run(box, ...shellAgent(box, { builder }));
  expect([reason, progress(box)]).toEqual(["blocked", ["done", "blocked"]]);
  expectSecretKept(box);
  expect(events.filter(({ event }) => event === "note")[0].text).toContain("no longer ignores .env");
});

test("nor after a crash, when the old rules are out of sight", async () => {
  const box = projectWithSecret();
  const builder = `if [ $N = 1 ]; then ${NEW_RULES}; touch "$OUT/hung"; exec sleep 600; fi; touch T-01`;
  await crash(box, ...shellAgent(box, { builder }));
  expect(run(box, ...shellAgent(box), "--once").reason).toBe("once");
  expectSecretKept(box);
});

test("nor an ignored file that worktree_setup copied in", () => {
  const box = projectWithSecret({ config: { worktree_setup: "cp ../../../.env ." } });
  const builder = `${NEW_RULES}; touch T-01`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("finished");
  expectSecretKept(box);
});

test("a task from a worktree does not overwrite an ignored file", () => {
  const box = projectWithSecret();
  const builder = `${NEW_RULES}; echo sample > .env; touch T-01`;
  expect(run(box, ...shellAgent(box, { builder }), "--jobs", "2").reason).toBe("human-gate");
  expect([box.read(".env"), subjects(box)]).toEqual(["TOKEN=hunter2\n", []]);
});

test.each(["a landing", "the review"])(
  "what a person wrote beside a parallel run outlives a crash in %s",
  async (when) => {
    const box = runProject({ tasks: fileTasks(1) });
    const hang = `if [ ! -f ${box.base}/hung ]; then touch ${box.base}/hung; exec sleep 600; fi`;
    if (when === "a landing") {
      box.write(".git/hooks/pre-commit", `#!/bin/sh\n${hang}\n`);
      box.exec("chmod", "+x", ".git/hooks/pre-commit");
    }
    const builder = "echo mine > ../../../app.txt; touch T-01";
    const argv = [...shellAgent(box, { builder, reviewer: `${hang}; ${PASS}` }), "--jobs", "2"];
    await crash(box, ...argv);
    expect(box.run("run", ...argv).stderr).toContain("first: app.txt.");
    expect(box.read("app.txt")).toBe("mine\n");
  },
);

test("a run is refused in the middle of a merge", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const side = box.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Side");
  box.git("merge", "--no-ff", "--no-commit", side);
  expect(box.run("run", ...shellAgent(box)).stderr).toContain("in the middle of a merge");
  expect([progress(box), refs(box)]).toEqual([["pending"], []]);
});
