import { expect, test } from "bun:test";
import { mkdirSync, rmSync } from "node:fs";
import { heldModel, isAlive } from "../agents/rig.ts";
import { unrulyPi } from "../agents/unruly.ts";
import { until } from "../support/sandbox.ts";
import { member, openPoolRig, pool, poolRig, quick } from "./rig.ts";

test("every verb of the holder's renews a lease, and a stranger's or a listing does not", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const activity = async () => (await rig.status()).leases[0].last_activity;
  await rig.repo.lease("workers");
  const granted = await activity();
  await rig.machine.start("agent", "last", "m1").done;
  await rig.repo.ask("agent", "list");
  expect(await activity()).toBe(granted);
  for (const verb of ["status", "log", "last", "wait"]) {
    const before = await activity();
    await rig.repo.call("agent", verb, "m1");
    await until(async () => (await activity()) > before, `${verb} to renew it`);
  }
});

test("a member that cannot start is not granted, takes its team with it, and leaves no slot or server path", async () => {
  const rig = await poolRig({
    members: [quick("good"), member("bad", { command: "no-such-pi" }), member("odd", { command: "pi --no-such-flag" })],
    pools: ["good", "bad", "odd"].map((name) => pool(name, [name])),
    teams: { both: ["good", "bad"].map((name) => ({ name, pool: name })) },
  });
  const refusal = async (...words) => (await rig.repo.call("lease", "request", ...words)).stderr;
  expect(await refusal("--team", "both")).toBe("error: Member bad did not start: its program was not found.\n");
  expect(await refusal("odd")).toBe("error: Member odd did not start: the daemon's log says why.\n");
  await until(() => rig.daemon.log.includes("no-such-flag"));
  expect(await refusal("good", "--cwd", "missing")).toContain("working directory does not exist");
  expect((await rig.status()).leases).toEqual([]);

  const own = await rig.repo.ask("agent", "start", "good", "--no-herdr", "--pi-cmd", unrulyPi());
  expect(await refusal("good")).toContain("an agent that is not the pool's has its name");
  expect(isAlive(own.status.host_pid)).toBe(true);
  expect((await rig.repo.call("agent", "prompt", "good", "mine")).stdout).toBe("echo: mine\n");
});

test("a slow start holds up nobody, and leaves nothing if its requester or the daemon dies meanwhile", async () => {
  const slow = `sh -c 'until [ -e go ]; do sleep 0.05; done; exec ${unrulyPi()}'`;
  const members = [member("slow", { command: slow }), quick("fast")];
  const rig = await poolRig({ members, pools: members.map(({ name }) => pool(name, [name])) });
  const { repo } = rig;
  const alive = async () => (await repo.ask("agent", "list")).filter((view) => view.alive).map(({ name }) => name);
  const leaver = repo.start("lease", "request", "slow");
  await rig.leased(1);
  await repo.ask("lease", "release", (await repo.lease("fast")).lease);
  leaver.child.kill("SIGKILL");
  await leaver.done;
  repo.write("go", "");
  await rig.leased(0);
  expect(await alive()).toEqual([]);

  rmSync(repo.path("go"));
  const orphan = repo.call("lease", "request", "slow");
  await until(async () => (await alive()).length === 1);
  await rig.restart();
  expect((await orphan).stderr).toContain("Cannot reach the daemon home");
  await rig.leased(0);
  expect(await alive()).toEqual([]);
});

test("a lease whose token cannot be filed is given back, and two releases of one lease are one", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const { repo } = rig;
  mkdirSync(repo.path(".specflo/leases/m1.token"), { recursive: true });
  expect((await repo.call("lease", "request", "workers")).code).toBe(1);
  expect((await rig.status()).leases).toEqual([]);
  rmSync(repo.path(".specflo/leases"), { recursive: true });
  const { lease } = await repo.lease("workers");
  const answers = await Promise.all([1, 2].map(() => repo.ask("lease", "release", lease)));
  expect(answers).toEqual([1, 2].map(() => ({ lease, state: "released" })));
  expect(rig.audit().filter(({ id }) => id === lease)).toHaveLength(2);
});

// The first of these mostly waits for its idle limits, so the others run beside it.

test.concurrent("an idle lease expires with no further request, but not while its member works", async () => {
  const held = heldModel();
  const members = [member("m1"), quick("m2")];
  await using rig = await openPoolRig({ script: held.script, members, pools: [pool("a", ["m1"]), pool("b", ["m2"])] });
  const { repo } = rig;
  expect((await repo.call("lease", "request", "a", "--idle-limit", "2h")).stderr).toContain("idle_max");
  const { lease } = await repo.lease("a", "--idle-limit", "2s");
  await repo.ask("agent", "prompt", "m1", "slow", "--no-wait");
  await repo.lease("b", "--idle-limit", "2500ms");
  await rig.leased(1);
  expect((await rig.status()).leases).toMatchObject([{ agent: "m1", activity: "working" }]);
  expect(await repo.call("agent", "status", "m2")).toEqual({ code: 12, stdout: "", stderr: "Error: lease expired\n" });

  // A host that is killed in mid-turn leaves a record that says it is working.
  process.kill((await repo.ask("agent", "status", "m1")).status.host_pid, "SIGKILL");
  await rig.leased(0);
  expect((await repo.ask("lease", "release", lease)).state).toBe("expired");
});

test.concurrent("a full pool makes requests wait in order, says so at once, and lets one be cancelled or time out", async () => {
  await using rig = await openPoolRig();
  const { repo } = rig;
  const { lease } = await repo.lease("workers");
  const cancelled = repo.start("lease", "request", "workers");
  await rig.queued(1);
  const second = repo.call("lease", "request", "workers", "--json", "--wait", "50");
  await rig.queued(2);
  expect((await repo.call("pool", "status")).stdout).toMatch(/workers +1\/1[\s\S]*\n2 +workers/);
  expect(await repo.call("lease", "request", "workers", "--wait", "0")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: No member is free:/),
  });
  expect(await repo.call("lease", "request", "workers", "--wait", "0.1")).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/at place 3[\s\S]*after 0.1 s/),
  });
  cancelled.child.kill("SIGINT");
  expect(await cancelled.done).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining("was cancelled") });
  await rig.queued(1);

  await repo.ask("lease", "release", lease);
  const { stdout, stderr } = await second;
  expect(JSON.parse(stderr)).toEqual({
    event: "waiting",
    pool: "workers",
    remote: "home",
    full: "pool workers has 1 of 1 leases out",
    place: 2,
    wait: 50,
  });
  expect(JSON.parse(stdout).agent).toBe("m1");
  expect((await repo.call("agent", "prompt", "m1", "hi")).stdout).toBe("echo: hi\n");
});

test.concurrent("a team is granted whole, holds nothing while it waits, and is released only whole", async () => {
  const roles = [{ name: "coder", pool: "workers", count: 2 }];
  await using rig = await openPoolRig({
    members: [member("m1", { capacity: 2 })],
    pools: [pool("workers", ["m1"], { size: 2 })],
    teams: { pair: roles },
  });
  const { repo } = rig;
  const single = await repo.lease("workers");
  const waiting = repo.lease("--team", "pair");
  await rig.queued(1);
  expect((await rig.status()).leases).toHaveLength(1);
  await repo.ask("lease", "release", single.lease);
  const { team_lease, members } = await waiting;
  expect(members).toMatchObject([
    { role: "coder", agent: "m1" },
    { role: "coder", agent: "m1.2" },
  ]);
  expect((await repo.call("agent", "prompt", "m1.2", "hi")).stdout).toBe("echo: hi\n");
  expect(await repo.call("lease", "release", members[0].lease)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(team_lease),
  });
  expect(await repo.ask("lease", "release", team_lease)).toEqual({ lease: team_lease, state: "released" });
  for (const { agent } of members)
    expect((await repo.call("agent", "last", agent)).stderr).toBe("Error: lease released\n");
  expect((await repo.call("lease", "request", "workers", "--team", "pair")).code).toBe(2);
});

test.concurrent("a waiting request preempts an idle lease, whose holder is told by which", async () => {
  await using rig = await openPoolRig({ pools: [pool("workers", ["m1"], { preempt_after: "1ms" })] });
  const other = rig.checkout("other");
  const { lease } = await rig.repo.lease("workers");
  expect((await other.call("lease", "request", "workers", "--wait", "0")).code).toBe(1);
  await other.lease("workers");
  const { request } = rig.audit().at(-1);
  expect(await rig.repo.call("agent", "prompt", "m1", "hi")).toEqual({
    code: 12,
    stdout: "",
    stderr: `Error: lease preempted by ${request}\n`,
  });
  expect((await rig.repo.ask("lease", "release", lease)).state).toBe("preempted");
  expect((await other.call("agent", "prompt", "m1", "hi")).stdout).toBe("echo: hi\n");
});
