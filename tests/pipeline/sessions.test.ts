import { expect, test } from "bun:test";
import { DIR, finish, PLAN, passReview, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

const STATE = `${DIR}/auto-run.json`;

test("the reseed leads with its directive and then gives the checkpoint verbatim", () => {
  const box = project();
  const payload = box.ok("hook", "reseed");
  expect(payload.split("\n")[0]).toContain("Do not start work");
  expect(payload).toEndWith(box.read(`${DIR}/checkpoint.md`));
  expect(JSON.parse(box.ok("hook", "reseed", "--format", "claude"))).toEqual({
    hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: payload.trimEnd() },
    systemMessage: expect.stringContaining("continue"),
  });
  expect(box.ok("hook", "reseed", "--continue").split("\n")[0]).toContain("Carry out the next step");
});

test("the reseed stays under 9,000 bytes on any plan", () => {
  const huge = '語"\n'.repeat(12_000);
  const tasks = [{ milestone: "M-01" }, ...Array(3).fill({ text: huge, acceptance: huge, milestone: "M-02" })];
  const box = project({ milestones: [{ text: huge, exit: Array(300).fill('語"'.repeat(150)) }, { exit: "x" }], tasks });
  for (const step of [() => {}, () => finish(box, "T-01")]) {
    step();
    for (const flags of [[], ["--continue"], ["--format", "claude"]]) {
      const payload = box.ok("hook", "reseed", ...flags);
      expect(Buffer.byteLength(payload)).toBeLessThan(9000);
      expect(payload).toContain("## Do next");
    }
  }
});

test("the reseed is silent, with exit 0, when there is no project or anything is broken", () => {
  const silent = { code: 0, stdout: "", stderr: "" };
  for (const init of [false, true]) expect(sandbox({ init }).run("hook", "reseed")).toEqual(silent);
  const box = project();
  box.write(PLAN, Buffer.from([0xff]));
  expect(box.run("hook", "reseed", "--continue")).toEqual(silent);
  box.write(".specflo/config.yaml", "a: [");
  expect(box.run("hook", "reseed", "--format", "claude")).toEqual(silent);
});

test("a cap of N allows N working passes, and the next call begins a new run", () => {
  const box = project({ git: true });
  const passes = [1, 2, 3, 4].map(() => box.json("auto", "--max-passes", "2"));
  expect(passes.map(({ stop, reason }) => [stop, reason])).toEqual([
    [false, null],
    [false, null],
    [true, "pass-cap"],
    [false, null],
  ]);
  expect(passes[0].payload).toMatch(
    /^== specflo auto-mode bootstrap ==\n[\s\S]*# Checkpoint - demo[\s\S]*== specflo next step ==/,
  );
  expect(passes[2].payload).toStartWith("AUTO-RUN ESCALATION:");
  expect(box.json("status").auto_run.under_way).toBe(true);
  expect(box.git("check-ignore", STATE)).toBe(STATE);
});

test("the fourth pass with no progress is a stall, and progress resets the count", () => {
  const box = project({ tasks: [{}, {}] });
  const reasons = (count) => Array.from({ length: count }, () => box.json("auto").reason);
  expect(reasons(3)).toEqual([null, null, null]);
  finish(box, "T-01");
  expect(reasons(4)).toEqual([null, null, null, "stall"]);
  expect(box.json("status").auto_run.under_way).toBe(false);
});

test("the kill switch halts until it is cleared, and a corrupt state file halts and is left as it is", () => {
  const box = project();
  box.ok("auto", "--off");
  expect(box.json("auto")).toMatchObject({
    reason: "kill-switch",
    payload: expect.stringMatching(/^AUTO-RUN HALTED:/),
  });
  box.ok("auto", "--on");
  expect(box.json("auto").stop).toBe(false);
  box.write(STATE, '{"killed": tr');
  expect(box.json("auto")).toMatchObject({ stop: true, payload: expect.stringContaining("auto-run.json") });
  expect(box.read(STATE)).toBe('{"killed": tr');
  expect(box.json("status").auto_run.under_way).toBe(false);
});

test("a shelved, complete or missing project stops the run", () => {
  expect(sandbox().json("auto")).toEqual({ payload: "", stop: true, reason: "unavailable" });
  const box = project();
  box.ok("shelve");
  expect(box.json("auto")).toMatchObject({ stop: true, reason: "project-shelved" });
  box.ok("resume");
  finish(box, "T-01");
  passReview(box);
  box.ok("advance");
  expect(box.json("auto").reason).toBe("project-complete");
});

test("the flag's autonomy beats the config's, and bad flags are refused", () => {
  const box = project({ config: { autonomy: "autonomous" } });
  expect(box.ok("auto")).toContain("Autonomy: autonomous");
  expect(box.ok("auto", "--autonomy", "yolo")).toContain("Autonomy: yolo");
  for (const flags of [
    ["--on", "--off"],
    ["--off", "--json"],
    ["--autonomy", "wild"],
    ["--max-passes", "0"],
  ])
    expect(box.run("auto", ...flags).code).toBe(1);
});
