import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { withLeasedMember } from "../../src/core/pool/leased-member.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import { heldModel, isAlive, jsonLines, rawClient, TOOL_THEN_ECHO } from "../agents/rig.ts";
import { BINARY } from "../support/environment.ts";
import { until } from "../support/sandbox.ts";
import { ACCOUNT_KEY, member, pool, poolRig, quick } from "./rig.ts";

const ended = (cause) => ({ code: 12, stdout: "", stderr: `Error: lease ${cause}\n` });
const VERBS = [["status"], ["prompt", "hi"], ["wait"], ["last"], ["log"], ["reset"], ["stop"]];
const everyVerb = (box, agent, ...flags) =>
  Promise.all(VERBS.map(([verb, ...rest]) => box.call("agent", verb, agent, ...rest, ...flags)));

test("a leased member runs under its definition, and nothing of it outlasts the release", async () => {
  const rig = await poolRig({
    script: TOOL_THEN_ECHO,
    env: { NAMED: "it's $named", UNNAMED: "leak" },
    definition: { tools: ["bash"], deny: ["git push"], credentials: ["NAMED"] },
  });
  const { repo, model } = rig;
  repo.write("AGENTS.md", "Project context.");
  const granted = await repo.lease("workers");
  expect(granted).toEqual({
    lease: expect.stringMatching(/^lease-[0-9a-f]{16}$/),
    agent: "m1",
    pool: "workers",
    remote: "home",
  });
  expect(statSync(repo.path(".specflo/leases/m1.token")).mode & 0o777).toBe(0o600);
  expect(repo.read(".specflo/leases/.gitignore")).toBe("*\n");

  const run = async (command) => (await repo.call("agent", "prompt", "m1", `run: ${command}`)).stdout;
  const env = await run("pwd; env");
  expect(env).toStartWith(`echo: ${repo.root}\n`);
  expect(env).toContain("NAMED=it's $named");
  expect(env).not.toContain("UNNAMED");
  expect(await run("git  push origin")).toContain('denies "git push"');
  const child = Number((await run("setsid sleep 300 >/dev/null 2>&1 & echo $!")).slice("echo: ".length));
  const [{ body, headers, text }] = model.requests;
  expect(body.tools.map((tool) => tool.function.name)).toEqual(["bash"]);
  expect(headers.get("authorization")).toBe(`Bearer ${ACCOUNT_KEY}`);
  expect(text).toContain("You are the pool's worker.");
  expect(text).not.toContain("Project context.");
  expect(await repo.ask("lease", "list")).toMatchObject([
    { lease: granted.lease, agent: "m1", state: "active", idle_limit: 600 },
  ]);

  const { host_pid, pi_pid } = (await repo.ask("agent", "status", "m1")).status;
  expect([host_pid, pi_pid, child].map(isAlive)).toEqual([true, true, true]);
  expect(await repo.ask("lease", "release", granted.lease)).toEqual({ lease: granted.lease, state: "released" });
  await until(
    () => ![host_pid, pi_pid, ...(process.platform === "linux" ? [child] : [])].some(isAlive),
    "its processes to end",
  );
  expect(readdirSync(rig.temp).filter((name) => name.startsWith("tmp."))).toEqual([]);
  expect(repo.exists(".specflo/leases/m1.token")).toBe(false);
  expect(await everyVerb(repo, "m1")).toEqual(VERBS.map(() => ended("released")));
  expect((await repo.ask("lease", "release", granted.lease)).state).toBe("released");
  expect(rig.audit().map(({ operation }) => operation)).toEqual(["token-add", "lease-granted", "lease-released"]);
  expect(readFileSync(join(rig.root, "audit.jsonl"), "utf8")).not.toContain(rig.token);
});

test.each([false, true])("only the holder reaches a member, and sees nothing from before (far: %p)", async (far) => {
  const rig = await poolRig({ members: [quick("m1")] });
  const [first, second] = [rig.checkout("first", { far }), rig.checkout("second", { far })];
  const { lease } = await first.lease("workers");
  expect((await first.call("agent", "prompt", "m1", "first secret")).stdout).toBe("echo: first secret\n");
  const token = first.read(".specflo/leases/m1.token").trim();

  for (const flags of [[], ["--lease-token", "wrong"]]) {
    for (const refusal of await everyVerb(second, "m1", ...flags)) {
      expect(refusal).toEqual({
        code: 1,
        stdout: "",
        stderr: expect.stringContaining("agent 'm1' is leased to another holder"),
      });
    }
  }
  expect(await second.ask("lease", "list")).toEqual([]);
  expect(await second.call("lease", "release", lease)).toEqual(await second.call("lease", "release", "lease-0"));
  expect((await second.call("agent", "last", "m1", { env: { SPECFLO_LEASE_TOKEN: token } })).stdout).toBe(
    "echo: first secret\n",
  );

  await first.ask("lease", "release", lease);
  await second.lease("workers");
  await second.call("agent", "prompt", "m1", "second");
  const log = (await second.call("agent", "log", "m1")).stdout;
  expect(jsonLines(log).map(({ type }) => type)).toContain("agent_settled");
  expect(log).not.toContain("first secret");
  const lease_token = second.read(".specflo/leases/m1.token").trim();
  const client = rawClient(rig.machine.json("agent", "list")[0].paths.socket);
  const { data } = await client.ask({ type: "log", from: 0, lease_token });
  expect(atob(data.bytes)).not.toContain("first secret");
  expect(await first.call("agent", "last", "m1")).toEqual(ended("released"));
  expect(await first.call("agent", "last", "m1", "--lease-token", token)).toEqual(ended("released"));

  expect((await second.call("agent", "stop", "m1")).code).toBe(0);
  await rig.leased(0);
});

test("a lease survives kill -9 of the daemon with its run, and a prompt in flight is told of a release", async () => {
  const held = heldModel();
  const rig = await poolRig({ script: held.script });
  const { repo } = rig;
  const { lease } = await repo.lease("workers");
  const prompt = repo.call("agent", "prompt", "m1", "slow one");
  await until(() => rig.model.requests.length === 1);
  await rig.restart();
  expect((await rig.status()).leases).toMatchObject([{ lease, activity: "working" }]);
  expect((await repo.call("lease", "request", "workers", "--wait", "0")).stderr).toContain("1 of 1 leases out");
  held.release();
  expect((await prompt).stdout).toBe("echo: slow one\n");

  const cut = repo.call("agent", "prompt", "m1", "slow two");
  await until(() => rig.model.requests.length === 2);
  await repo.ask("lease", "release", lease);
  expect(await cut).toEqual(ended("released"));
  expect(await repo.ask("agent", "list")).toMatchObject([{ name: "m1", alive: false }]);
});

test("withLeasedMember prompts a member in the folder given, and gives it back when the work throws", async () => {
  const rig = await poolRig({ script: TOOL_THEN_ECHO });
  const cwd = rig.repo.path("part");
  mkdirSync(cwd);
  const wanted = { target: { workspace: loadWorkspace(rig.repo.root), name: null }, pool: "workers", cwd };
  const work = withLeasedMember(wanted, async ({ client }) => {
    const { text } = await client.prompt({ message: "run: pwd" });
    throw new Error(`${text} for ${(await client.status()).tokens.total} tokens`);
  });
  expect(await work.catch(({ message }) => message)).toBe(`echo: ${cwd} for 220 tokens`);
  expect((await rig.status()).leases).toEqual([]);
});

test("withLeasedMember passes over a console and a member that cannot see the checkout", async () => {
  // This launcher stands for another machine: it runs the script's look for the witness where there is none.
  const apart = `sh -c 'sed -n "/[.]witness/{s//.absent/p;q;}" | sh' pi`;
  const rig = await poolRig({ members: [quick("m1")] });
  const members = [
    member("desk", { kind: "console", command: undefined }),
    member("apart", { command: apart, cwd: "/" }),
    quick("near"),
  ];
  rig.configure({ members, pools: [pool("mixed", ["desk", "apart", "near"]), pool("useless", ["desk", "apart"])] });
  await rig.repo.ask("serve", "pool", "reload");
  const target = { workspace: loadWorkspace(rig.repo.root), name: null };
  const agentOf = (name) => withLeasedMember({ target, pool: name, cwd: rig.repo.root }, async ({ agent }) => agent);
  expect(await agentOf("mixed")).toBe("near");
  expect(await agentOf("useless").catch(({ code }) => code)).toBe("unshared");
});

test("a member whose host was killed reads as dead, and its pi and folder go with it", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const { repo } = rig;
  await repo.lease("workers");
  const { host_pid, pi_pid } = (await repo.ask("agent", "status", "m1")).status;
  process.kill(host_pid, "SIGKILL");
  await until(() => !isAlive(pi_pid) && readdirSync(rig.temp).length === 0, "the member to clear up");
  expect(["m1", "nobody"].map((name) => repo.json("agent", "status", name).state)).toEqual(["dead", "unknown"]);
  expect(await rig.machine.start("agent", "log", "m1").done).toMatchObject({ code: 1, stdout: "" });
});

test("a member whose pi_pid is killed leaves no command or folder behind", async () => {
  const rig = await poolRig({ script: TOOL_THEN_ECHO });
  const { repo } = rig;
  await repo.lease("workers");
  const cut = repo.call("agent", "prompt", "m1", "run: echo $$ > next; mv next pid; exec sleep 60");
  await until(() => repo.exists("pid"), "the command to start");
  const folders = () => readdirSync(rig.temp).filter((name) => name.startsWith("tmp."));
  expect(folders()).toHaveLength(1);
  process.kill((await repo.ask("agent", "status", "m1")).status.pi_pid, "SIGKILL");
  expect(await cut).toMatchObject({ code: 12, stderr: expect.stringContaining("Release its lease") });
  await until(() => !isAlive(Number(repo.read("pid"))) && folders().length === 0, "the member to clear up");
});

test("whoever follows a member's log, near or far, is told why its lease ended", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const far = rig.checkout("far", { far: true });
  const { lease } = await rig.repo.lease("workers");
  const token = rig.repo.read(".specflo/leases/m1.token").trim();
  const follow = async (box) => {
    const argv = [BINARY, "agent", "log", "m1", "--follow"];
    const child = Bun.spawn(argv, { cwd: box.root, env: { ...box.env, SPECFLO_LEASE_TOKEN: token }, stderr: "pipe" });
    await child.stdout.getReader().read();
    return child;
  };
  const followers = await Promise.all([rig.repo, far].map(follow));
  await rig.repo.ask("lease", "release", lease);
  for (const child of followers) {
    expect([await child.exited, await child.stderr.text()]).toEqual([12, "Error: lease released\n"]);
  }
});

test("a lease is released by its agent's name", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const { lease } = await rig.repo.lease("workers");
  expect(await rig.repo.ask("lease", "release", "m1")).toEqual({ lease, state: "released" });
  expect((await rig.status()).leases).toEqual([]);
});

test("a daemon that lacks an account's key says so as it starts", async () => {
  const rig = await poolRig({ members: [quick("m1")], env: { TEST_ACCOUNT_KEY: "" } });
  expect(await until(() => rig.daemon.log, "the warning")).toContain("TEST_ACCOUNT_KEY is not set");
});
