import { expect, test } from "bun:test";
import { member, poolRig } from "../pool/rig.ts";
import { until } from "../support/sandbox.ts";
import {
  fileTasks,
  ledgerSteps,
  parseRun,
  progress,
  refs,
  runProject,
  runServed,
  shellAgent,
  subjects,
} from "./rig.ts";

const bash = (command) => ({ tool: { name: "bash", args: { command } } });
const POOL = ["--pool", "workers"];

test("leased members build and review, their own commits do not count, and each is given back", async () => {
  const box = runProject({ tasks: fileTasks(3) });
  const script = ({ text, last }) => {
    const task = /^# Brief\n(T-\d+)/m.exec(text)?.[1];
    if (!task) return '{"verdict": "ready-to-merge"}';
    const commit = "git add -A; git -c user.name=m -c user.email=m@example.invalid commit -qm mine";
    return last.role === "user" ? bash(`touch ${task}; ${commit}`) : "Done.";
  };
  const rig = await poolRig({ box, script, members: [member("m1"), member("m2")] });
  expect(await runServed(box, ...POOL, "--jobs", "3")).toMatchObject({ code: 0, reason: "finished" });
  expect(subjects(box).sort()).toEqual([1, 2, 3].map((n) => `T-0${n}: task ${n}`));
  expect(ledgerSteps(box, "agent-end").map(({ input_tokens }) => input_tokens)).toEqual([200, 200, 200, 100]);
  expect((await rig.status()).leases).toEqual([]);
}, 120_000);

test("a member is given back on Ctrl-C, and after kill -9 by the next run", async () => {
  const box = runProject({ tasks: fileTasks(1) });
  const script = ({ last }) => (last.role === "user" ? bash("touch half") : new Promise(() => {}));
  const rig = await poolRig({ box, script });
  async function cutShort(signal, requests) {
    const { child, done } = box.start("run", "--json", ...POOL);
    await until(() => rig.model.requests.length === requests, "the member to be at work");
    child.kill(signal);
    return done;
  }
  expect(parseRun(await cutShort("SIGINT", 2)).reason).toBe("interrupted");
  expect([(await rig.status()).leases, progress(box)]).toEqual([[], ["pending"]]);
  await cutShort("SIGKILL", 4);
  expect((await rig.status()).leases).toHaveLength(1);
  expect((await runServed(box, ...shellAgent(box))).reason).toBe("finished");
  expect([(await rig.status()).leases, refs(box).length]).toEqual([[], 2]);
}, 120_000);

test("with no daemon, or no such pool, nothing is blocked", async () => {
  const box = runProject({ tasks: fileTasks(1) });
  expect(box.run("run", ...POOL).stderr).toContain("no daemon");
  await poolRig({ box });
  const result = await runServed(box, "--pool", "nobody");
  expect(result).toMatchObject({ reason: "harness-failed", output: expect.stringContaining("nobody") });
  expect(progress(box)).toEqual(["pending"]);
});
