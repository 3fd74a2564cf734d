import { expect, test } from "bun:test";
import { nodeForPi } from "../support/pi.ts";
import { testWith } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";
import { ARMED, bash, conversation, endWithTest, executing, finish, piWithExtension, startPi } from "./pi-session.ts";

const BOOTSTRAP = "== specflo auto-mode bootstrap ==";
const finishing = (...ids) => ids.map((id) => bash(finish(id), ARMED));
const stopNotice = (pi) => until(() => pi.notices()[0], "the stop notice");

/** The request is a fresh session: one auto payload, which leads to this task. */
function expectFreshPass(request, task) {
  expect(conversation(request)).toEqual([expect.stringContaining(BOOTSTRAP)]);
  expect(conversation(request)[0]).toContain(task);
}

async function joinedCold(runtime) {
  const box = executing(5);
  box.ok("auto");
  const killed = () => {
    box.ok("auto", "--off");
    return bash(finish("T-04"), ARMED);
  };
  const pi = await startPi(box, [...finishing("T-01", "T-02", "T-03"), killed], { runtime });
  expect(pi.segment()).toEndWith("· auto");
  await pi.prompt("Go", 4);
  expect(await stopNotice(pi)).toContain("AUTO-RUN HALTED:");
  for (const [index, task] of ["T-02", "T-03", "T-04"].entries()) expectFreshPass(pi.requests[index + 1], task);
  expect([pi.requests.length, pi.notices().length, pi.errors()]).toEqual([4, 1, []]);

  await pi.prompt("What happened?");
  expect(conversation(pi.requests[4])[0]).toBe(conversation(pi.requests[3])[0]);
}

const JOINED_COLD = "an auto run joined cold clears at three seams in a row, and stops on the kill switch";
test(`${JOINED_COLD} (pi on Bun)`, () => joinedCold());
testWith(
  "Node 22.19",
  "set SPECFLO_TEST_NODE",
  nodeForPi(),
)(`${JOINED_COLD} (pi on Node)`, () => joinedCold(nodeForPi()));

test("/specflo-continue auto starts a run, which keeps its context until armed and stops at the pass cap", async () => {
  const box = executing(4, { auto_max_passes: 2 });
  const pi = await startPi(box, [bash(finish("T-01")), ...finishing("T-02", "T-03")]);
  await pi.prompt("/specflo-continue auto", 2);
  expect(await stopNotice(pi)).toContain("AUTO-RUN ESCALATION:");
  expectFreshPass(pi.requests[0], "T-01");
  expect(pi.requests[1].last.role).toBe("tool");
  expectFreshPass(pi.requests[2], "T-03");
  expect([pi.requests.length, box.json("status").auto_run.under_way]).toEqual([3, false]);
});

test("a stalled run clears nothing", async () => {
  const box = executing(1);
  for (const _pass of [1, 2, 3]) box.ok("auto");
  const pi = await startPi(box);
  const session = await pi.sessionId();
  await pi.prompt("/specflo-continue auto", 0);
  expect(await stopNotice(pi)).toContain("AUTO-RUN ESCALATION:");
  expect([pi.requests.length, await pi.sessionId()]).toEqual([0, session]);
});

test("a run that ended in this session is not begun again by the next seam", async () => {
  const box = executing(2, { auto_max_passes: 1 });
  const pi = await startPi(box, [bash("specflo auto"), ...finishing("T-01")]);
  await pi.prompt("/specflo-continue auto");
  expect(pi.notices()).toEqual([expect.stringContaining("/specflo-continue clears")]);
  expect([pi.requests.length, box.json("status").auto_run.under_way]).toEqual([3, false]);
});

test("when the project completes the model has its last word, and the run's end is shown", async () => {
  const box = executing(1);
  const complete = "specflo review start && specflo review done --verdict ready-to-merge && specflo advance";
  const pi = await startPi(box, [...finishing("T-01"), bash(complete, ARMED)]);
  await pi.prompt("/specflo-continue auto", 2);
  expect(await stopNotice(pi)).toBe(box.json("auto").payload.trim());
  expect(pi.requests.length).toBe(3);
  expect(pi.requests[2].last.text).toContain("Completed project");
});

test("a turn that the user interrupts is not carried on", async () => {
  const box = executing(2);
  const pi = await startPi(box, [bash(`${finish("T-01")} && touch finished && sleep 50`, ARMED)]);
  const run = pi.prompt("/specflo-continue auto");
  await until(() => box.exists("finished"), "the task");
  await pi.call("abort");
  await run;
  await pi.prompt("Wait");
  expect([pi.requests.length, pi.requests[1].last.text]).toEqual([2, "Wait"]);
  expect(pi.requests[1].text).toContain("T-01 -> done");
  expect(JSON.parse(box.read("docs/projects/order-export/auto-run.json")).passes).toBe(1);
});

test("a message that the user has queued is delivered, not cleared away", async () => {
  const box = executing(2);
  const steered = async () => {
    await pi.call("steer", { message: "Use tabs" });
    return bash(finish("T-01"), ARMED);
  };
  const pi = await startPi(box, [steered]);
  await pi.prompt("/specflo-continue auto");
  expect([pi.requests.length, pi.requests[1].last.text]).toEqual([2, "Use tabs"]);
});

test("pi -p is seeded, and runs to its end with no clear", async () => {
  const box = executing(2);
  box.ok("auto");
  const reseed = box.ok("hook", "reseed").trim();
  const { launcher, requests } = piWithExtension(box, finishing("T-01"));
  const child = Bun.spawn([launcher, "-p", "Go"], { cwd: box.root, env: box.env, stdin: "ignore" });
  endWithTest(child);
  expect([await child.stdout.text(), await child.exited]).toEqual(["Done.\n", 0]);
  expect(conversation(requests[1]).slice(0, 2)).toEqual(["Go", reseed]);
});

test("in pi's own terminal interface the segment shows and a run clears by itself", async () => {
  const box = executing(3);
  const { launcher, requests } = piWithExtension(box, finishing("T-01", "T-02"));
  let screen = "";
  const terminal = { cols: 120, rows: 40, data: (_terminal, bytes) => (screen += Buffer.from(bytes)) };
  const child = Bun.spawn([launcher], { cwd: box.root, env: { ...box.env, TERM: "xterm-256color" }, terminal });
  endWithTest(child);
  await until(() => screen.includes("order-export · execute 0/3"), "the status line");
  child.terminal.write("\x1b[200~/specflo-continue auto \x1b[201~\r");
  await until(() => requests.length === 3 && screen.includes("execute 2/3 · auto"), "two clears");
  expectFreshPass(requests[2], "T-03");
});
