import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { fingerprint } from "../../src/core/documents/fingerprint.ts";
import { add, DIR, finish, LEDGER, PLAN, passReview, project, SPEC } from "../support/projects.ts";

const HARD = "test -f built";

/** Finishes every task and the review, and returns why completion is refused. */
function refusal(box) {
  for (const { id, progress } of box.json("task", "list").tasks) if (progress !== "done") finish(box, id);
  passReview(box);
  const { code, stderr } = box.run("advance");
  expect([code, box.json("status").status]).toEqual([1, "active"]);
  return stderr;
}

test("a hand-typed Progress: done gains nothing, with or without a forged proof or waiver", () => {
  for (const forged of [
    "",
    `\n- Proof: proven ${fingerprint(HARD)}`,
    `\n- Proof: waived ${fingerprint(HARD)}\n- Waived: trust me`,
  ]) {
    const box = project({ tasks: [{ check: HARD }] });
    box.replace(PLAN, "Progress: pending", `Progress: done${forged}`);
    if (!forged) expect(box.json("next")).toMatchObject({ action: "verify" });
    expect(refusal(box)).toContain(`T-01 fails on the final tree: ${HARD}`);
  }
});

const REWRITES = {
  "rewritten by command": (box) => box.ok("task", "edit", "T-01", "--check", "true"),
  "rewritten by hand": (box) => box.replace(PLAN, HARD, "true"),
  "rewritten, with its approval mark deleted": (box) =>
    box.replace(PLAN, /test -f built|- Approved.*\n/g, (old) => (old === HARD ? "true" : "")),
  "removed from its task": (box) => box.replace(PLAN, `- Check: ${HARD}\n`, ""),
  "deleted with its whole task": (box) => box.replace(PLAN, /### T-01[^#]*/, ""),
  dropped: (box) => box.ok("task", "drop", "T-01", "--reason", "Too hard"),
  superseded: (box) => add(box, "task", [{ check: "true", supersedes: "T-01" }]),
  "rewritten and taken through the plan gate again": (box) => {
    box.ok("reopen");
    box.ok("task", "edit", "T-01", "--check", "true");
    box.ok("advance");
  },
};

for (const [name, rewrite] of Object.entries(REWRITES)) {
  test(`a check that was ${name} stops completion until a person approves`, () => {
    const box = project({ tasks: [{ check: HARD }, {}] });
    rewrite(box);
    expect(refusal(box)).toMatch(/old: test -f built\n\s+new: .*\n.*specflo approve T-01/);
    expect(box.run("approve", "T-01", "--reason", "r", { env: { SPECFLO_UNATTENDED: "1" } }).code).toBe(1);
    box.ok("approve", "T-01", "--reason", "The feature was cut");
    expect(box.json("advance").complete).toBe(true);
    expect(box.ok("log", "T-01")).toContain("The feature was cut");
  });
}

test("deleting the ledger does not hide a rewritten check", () => {
  const box = project({ tasks: [{ check: HARD }] });
  box.replace(PLAN, HARD, "true");
  rmSync(box.path(LEDGER));
  expect(refusal(box)).toContain("specflo approve T-01");
});

test("a task added after the gate cannot shed a check that was seen to fail", () => {
  const box = project();
  add(box, "task", [{ check: HARD }]);
  box.ok("task", "start", "T-02");
  expect(box.run("task", "done").code).toBe(1);
  expect(box.json("task", "edit", "T-02", "--check", "true").needs_approval).toBe(true);
  expect(refusal(box)).toContain("specflo approve T-02");
});

test("adding a check, or carrying one over to a successor, needs no approval", () => {
  const box = project({ files: { built: "" }, tasks: [{ check: HARD }, { check: HARD }] });
  box.ok("task", "edit", "T-01", "--check", HARD, "--check", "test -d docs");
  add(box, "task", [{ check: HARD, supersedes: "T-02" }]);
  finish(box, "T-01", "T-03");
  passReview(box);
  expect(box.json("advance").complete).toBe(true);
});

test("a changed test_command or requirement check stops completion too", () => {
  const box = project({ config: { test_command: HARD }, requirements: [{ check: HARD }] });
  box.ok("config", "set", "test_command", "true");
  box.ok("requirement", "edit", "REQ-01", "--check", "");
  expect(box.json("status").changed_since_approval).toEqual(["REQ-01", "test_command"]);
  expect(refusal(box)).toMatch(/approve REQ-01[\s\S]*approve test_command/);
  for (const id of ["REQ-01", "test_command"]) box.ok("approve", id, "--reason", "Moved");
  expect(box.json("status").changed_since_approval).toEqual([]);
  expect(box.json("advance").complete).toBe(true);
});

test("a task that a later one broke stops completion, although validate execute runs nothing and passes", () => {
  const box = project({ files: { built: "" }, tasks: [{ check: HARD }, { check: "test ! -f built" }] });
  finish(box, "T-01");
  rmSync(box.path("built"));
  finish(box, "T-02");
  expect(refusal(box)).toContain("T-01 fails on the final tree");
  expect(box.json("task", "show", "T-01").task.proof).toBe("stale");
  expect(box.json("validate", "execute").ready).toBe(true);
});

test("advance --waive passes a red suite on the record, and never a task's own check", () => {
  const box = project({ files: { built: "" }, config: { test_command: "false" }, tasks: [{ check: HARD }] });
  expect(refusal(box)).toContain("--waive");
  rmSync(box.path("built"));
  expect(box.run("advance", "--waive", "Red before").code).toBe(1);
  box.write("built", "");
  expect(box.json("advance", "--waive", "Red before")).toMatchObject({
    complete: true,
    waived: [{ id: "test_command" }],
  });
  expect(box.json("log", "test_command").events.at(-1)).toMatchObject({ event: "waiver", reason: "Red before" });
});

test("an edit after approval shows in status, trace and the brief, and a changed check makes the proof stale", () => {
  const box = project({ files: { built: "" }, tasks: [{ check: HARD }] });
  finish(box, "T-01");
  box.replace(SPEC, "It can be seen", "Anything goes");
  box.replace(PLAN, HARD, "test -e built");
  expect(box.ok("status")).toContain("REQ-01, T-01 since approval");
  expect(box.ok("trace")).toMatch(/REQ-01.*changed since approval/);
  expect(box.ok("review", "brief")).toMatch(/REQ-01 was edited[\s\S]*old: test -f built/);
  expect(box.json("task", "show", "T-01").task.proof).toBe("stale");
  box.ok("verify", "T-01");
  expect(box.json("task", "show", "T-01").task.proof).toBe("proven");
});

test("a required review is voided by an edit to its artifact, and not by a progress mark or line endings", () => {
  const box = project({ phase: "spec", config: { required_reviews: "spec, plan" } });
  expect(box.json("advance").issues[0]).toContain("review start --of spec");
  passReview(box, "--of", "spec");
  box.replace(SPEC, "It can be seen", "Anything goes");
  expect(box.json("advance").issues[0]).toContain("voids");
  expect(box.json("next").reason).toBe("waiting-on-review");
  passReview(box, "--of", "spec");
  box.ok("advance");

  add(box, "task", [{}]);
  passReview(box, "--of", "plan");
  finish(box, "T-01");
  box.replace(PLAN, /\n/g, "\r\n");
  box.ok("advance");
  expect(box.json("validate", "execute").issues[0]).toContain("The code has not been reviewed");
});

test("a check cannot be shed once its task has run it, whether before the gate or on a task added late", () => {
  const early = project({ phase: "plan", tasks: [{ check: HARD }] });
  early.ok("task", "start", "T-01");
  early.run("task", "done");
  early.ok("task", "edit", "T-01", "--check", "true");
  early.ok("advance");
  expect(refusal(early)).toContain("specflo approve T-01");

  const late = project({ files: { built: "" } });
  add(late, "task", [{ check: HARD }]);
  finish(late, "T-02");
  late.ok("task", "drop", "T-02", "--reason", "It broke");
  expect(refusal(late)).toContain("specflo approve T-02");
  expect(late.ok("review", "brief")).toContain("was dropped: It broke");
});

test("a check that is tried and corrected while the plan is still being written needs no approval", () => {
  const box = project({ phase: "plan", tasks: [{ check: "tset -d docs" }] });
  expect(box.run("verify", "T-01").code).toBe(1);
  expect(box.json("task", "edit", "T-01", "--check", "test -d docs").needs_approval).toBe(false);
});

test("deleting or retyping a round that asked for changes does not answer it", () => {
  const box = project();
  finish(box, "T-01");
  passReview(box);
  box.ok("review", "start");
  box.ok("review", "done", "--verdict", "changes-requested");
  box.replace(`${DIR}/review-2.md`, "changes-requested", "ready-to-merge");
  expect(box.run("advance").stderr).toContain("round 2 asked for changes");
  rmSync(box.path(`${DIR}/review-2.md`));
  expect(box.run("advance").stderr).toContain("round 2 asked for changes");
  passReview(box);
  expect(box.json("advance").complete).toBe(true);
});

test("a hand-typed status: complete does not leave verify green", () => {
  const box = project({ tasks: [{ check: HARD }] });
  box.replace(`${DIR}/project.md`, "status: active", "status: complete");
  expect(box.run("verify").code).toBe(1);
});

test("a spec that is edited after its required review stops the later gates too", () => {
  const box = project({ phase: "plan" });
  box.ok("config", "set", "required_reviews", "spec");
  passReview(box, "--of", "spec");
  box.ok("advance");
  box.ok("requirement", "edit", "REQ-01", "--acceptance", "Less");
  expect(refusal(box)).toContain("review start --of spec");
});

test("a waiver ends when its task is reopened", () => {
  const box = project({ tasks: [{ check: HARD }] });
  box.ok("task", "start", "T-01");
  box.ok("task", "done", "--waive", "For now");
  const waived = box.read(PLAN);
  box.ok("task", "reopen", "T-01");
  box.write(PLAN, waived);
  expect(refusal(box)).toContain("T-01 fails on the final tree");
});

test("next asks for the check or an approval, not for an advance that must refuse, and then leads on to completion", () => {
  const box = project({ files: { built: "" }, tasks: [{ check: HARD }] });
  finish(box, "T-01");
  box.ok("task", "edit", "T-01", "--check", "");
  expect(box.json("next").action).toBe("verify");
  box.ok("verify");
  passReview(box);
  expect(box.json("next")).toMatchObject({ action: "mend", next_step: expect.stringContaining("approve T-01") });
  box.ok("approve", "T-01", "--reason", "Nothing can test it");
  expect(box.json("next").action).toBe("advance");
  expect(box.json("status").proof.attested).toBe(1);
});
