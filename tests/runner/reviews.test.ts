import { expect, test } from "bun:test";
import { parseVerdict } from "../../src/core/runner/steps/verdict.ts";
import { add, DIR } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { fileTasks, PASS, progress, prompts, REPORT, refs, run, runProject, shellAgent, subjects } from "./rig.ts";

const finding = (extra) =>
  `cat <<END\nOne thing.\n${JSON.stringify({ verdict: "changes-requested", findings: [{ text: "Mend it", check: "test -f T-0$((N + 1))", from: "REQ-01", ...extra }] })}\nEND`;

test("findings become tasks that are built and reviewed again, and a reviewer's edits are set aside", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const reviewer = `echo meddled > app.txt; if [ $N = 1 ]; then ${finding({ supersedes: "T-01" })}\nelse ${PASS}; fi`;
  expect(run(box, ...shellAgent(box, { reviewer })).reason).toBe("finished");
  expect([subjects(box), progress(box)]).toEqual([
    ["T-01: task 1", "T-02: Mend it"],
    ["done", "done"],
  ]);
  expect(box.read(`${DIR}/review-1.md`)).toMatch(/verdict: changes-requested[\s\S]*One thing/);
  expect(prompts(box, "reviewer")[1]).toContain("> One thing.");
  expect([box.read("app.txt"), refs(box).length]).toEqual(["one\n", 2]);
});

test("the rounds of review are bounded", () => {
  const box = runProject({ tasks: fileTasks(1), config: { run_review_rounds: 2 } });
  expect(run(box, ...shellAgent(box, { reviewer: finding() }))).toMatchObject({ code: 1, reason: "review-rounds" });
  expect(progress(box)).toEqual(["done", "done", "pending"]);
});

test("a reply that cannot be used is asked for again, and never counts as a pass", () => {
  const box = runProject({ tasks: fileTasks(1) });
  const selfServed = "specflo review start; specflo review done --verdict ready-to-merge; echo It is ready-to-merge";
  const reviewer = `if [ $N = 1 ]; then ${finding({ from: "REQ-09" })}\nelse ${selfServed}; fi`;
  expect(run(box, ...shellAgent(box, { reviewer }))).toMatchObject({ code: 1, reason: "human-gate" });
  expect(prompts(box, "reviewer")[1]).toMatch(/could not be used[\s\S]*REQ-09/);
  expect([box.exists(`${DIR}/review-1.md`), progress(box)]).toEqual([false, ["done"]]);
});

test.each([
  ['Fine.\r\n```json\r\n{\r\n  "verdict": "Ready to merge"\r\n}\r\n```\r\n', "ready-to-merge"],
  [
    'Not this:\n{"verdict": "ready-to-merge"}\nbut:\n{"verdict": "changes-requested", "findings": [\n{"text": "x"}\n]}',
    "changes-requested",
  ],
])("the verdict of %j is the last one in JSON", (reply, verdict) => expect(parseVerdict(reply).verdict).toBe(verdict));

test("a reviewer cannot waive the review", () => {
  expect(() => parseVerdict('{"verdict": "waived"}')).toThrow("must be");
});

test("a task added after a passing review is reviewed too, and --until review stops short of that", () => {
  const box = runProject({ tasks: fileTasks(1) });
  box.write(REPORT, "My own notes");
  run(box, ...shellAgent(box));
  add(box, "task", [{ check: "test -f T-02" }]);
  expect(run(box, ...shellAgent(box), "--until", "review")).toMatchObject({ code: 0, reason: "until" });
  expect(prompts(box, "reviewer")).toHaveLength(1);
  run(box, ...shellAgent(box));
  expect(prompts(box, "reviewer")).toHaveLength(2);
  expect([box.read(REPORT), box.exists(`${DIR}/run-report.md`)]).toEqual(["My own notes", true]);
});

test("a check that a later task broke becomes a task, once", () => {
  const outcome = (third) => {
    const box = runProject({ tasks: fileTasks(2) });
    const builder = `case $SPECFLO_TASK in T-01) touch T-01;; T-02) mv T-01 T-02;; *) ${third};; esac`;
    return [run(box, ...shellAgent(box, { builder })).reason, subjects(box).length, prompts(box, "reviewer").length];
  };
  expect(outcome("touch T-01")).toEqual(["finished", 3, 1]);
  expect(outcome("mv T-02 T-01")).toEqual(["verify-failed", 3, 0]);
});

test("a quick project is built, and neither reviewed nor completed", () => {
  const box = sandbox({ git: true });
  box.ok("quick", "Fix it", "--check", "test -f T-01");
  expect(run(box, ...shellAgent(box)).reason).toBe("finished");
  expect([box.json("status").status, prompts(box, "reviewer")]).toEqual(["active", []]);
});

test("a run takes an idea through every phase, with the adversary where a review is required", () => {
  const box = sandbox({ git: true });
  box.ok("config", "set", "required_reviews", "spec");
  box.ok("new", "Demo");
  const coach = `case $N in
1) specflo decision add --text D; specflo section set brainstorm "Out of scope" --text Rest; specflo advance; touch code.js;;
2) specflo requirement add --text R --acceptance Fast --from D-01
   for part in "In scope" "Out of scope"; do specflo section set spec "$part" --text Some; done;;
3) specflo requirement edit REQ-01 --acceptance "Under 5 ms";;
4) specflo task add --text Build --acceptance Built --check "test -f T-01" --from REQ-01;;
esac`;
  const adversary = `if [ $N = 1 ]; then echo 'Fast is vague.'; echo '{"verdict":"changes-requested"}'; else ${PASS}; fi`;
  const agent = shellAgent(box, { coach, adversary });
  expect(run(box, ...agent).reason).toBe("human-gate");
  box.ok("summary", "Export the orders");
  expect(run(box, ...agent, "--until", "execute")).toMatchObject({ code: 0, reason: "until" });
  expect([progress(box), box.exists("code.js")]).toEqual([["pending"], false]);
  expect(prompts(box, "coach")[0]).toContain("Export the orders");
  expect(prompts(box, "coach")[2]).toContain("> Fast is vague.");
  expect(run(box, ...agent).reason).toBe("finished");
});

test("a coach that gets nowhere is a stall", () => {
  const box = runProject({ phase: "plan", tasks: [] });
  expect(run(box, ...shellAgent(box))).toMatchObject({ code: 1, reason: "stall" });
  expect(prompts(box, "coach")).toHaveLength(3);
});
