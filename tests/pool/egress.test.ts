import { expect, test } from "bun:test";
import { join } from "node:path";
import { breachOf, deniedPhrase } from "../../src/core/pool/member/rules.ts";
import { nextReset } from "../../src/core/pool/rules/reopening.ts";
import { until } from "../support/sandbox.ts";
import { member, openPoolRig, pool, poolRig, quick } from "./rig.ts";

const FLAGS = { data_collection: "deny", zdr: true };
const LOCAL = { backing: "local", egress: "local", account: undefined };

test("a hosted member's model is OpenRouter's unless the models file has it, and carries the flags either way", async () => {
  const models = ["qwen/qwen3-coder", "anthropic/claude-sonnet-4.5"];
  const rig = await poolRig();
  const openrouter = { baseUrl: rig.model.url, models: [{ id: models[1], api: "openai-completions" }] };
  rig.machine.write(join(rig.home, ".pi/agent/models.json"), JSON.stringify({ providers: { openrouter } }));
  rig.configure({ members: models.map((model, index) => member(`m${index}`, { model })) });
  await rig.repo.ask("serve", "pool", "reload");
  await Promise.all(models.map(() => rig.repo.lease("workers")));
  for (const agent of ["m0", "m1"]) await rig.repo.ask("agent", "prompt", agent, "hi");
  expect(rig.model.requests.map(({ body }) => [body.model, body.provider])).toEqual(models.map((id) => [id, FLAGS]));
});

test("a project's pin only tightens the ceiling, and a pool with no member under it refuses at once", async () => {
  const members = [quick("hosted"), quick("near", LOCAL)];
  const rig = await poolRig({ members, pools: [pool("mixed", ["hosted", "near"]), pool("cloud", ["hosted"])] });
  const { repo } = rig;
  repo.ok("new", "Secret");
  expect(repo.json("egress", "Local")).toEqual({ slug: "secret", egress: "local" });
  expect(repo.run("egress", "anywhere").code).toBe(1);
  expect((await repo.call("lease", "request", "cloud", "--egress", "open")).stderr).toContain(
    "under the egress ceiling local",
  );
  expect((await repo.lease("mixed", "--egress", "open")).agent).toBe("near");
  const file = repo.exec("grep", "-rl", "egress: local", "--include=project.md", ".").stdout.trim();
  repo.replace(file, "egress: local", "egress: locl");
  expect((await repo.call("lease", "request", "cloud")).stderr).toContain("The egress of project secret must be");
});

test("a key that is spent when the daemon starts closes its account, and the next member is chosen", async () => {
  const rig = await poolRig({
    keyInfo: ({ headers }) => ({ limit_remaining: headers.get("authorization") === "Bearer spent" ? 0 : 5 }),
    env: { SPENT_KEY: "spent" },
    accounts: [
      { name: "main", cap: 1, key_env: "TEST_ACCOUNT_KEY" },
      { name: "old", cap: 1, key_env: "SPENT_KEY" },
    ],
    members: [quick("m1", { account: "old" }), quick("m2"), quick("m3")],
  });
  await until(async () => (await rig.status()).accounts[1].closed_until);
  expect((await rig.repo.lease("workers")).agent).toBe("m2");
  expect((await rig.repo.call("lease", "request", "workers", "--wait", "0")).stderr).toContain(
    "account main is at its cap",
  );
});

test.each([
  ["daily", "2027-01-31T23:59:59Z", "2027-02-01"],
  [null, "2027-01-02T00:00:00Z", "2027-01-03"],
  ["weekly", "2027-01-03T12:00:00Z", "2027-01-04"],
  ["weekly", "2027-01-04T00:00:00Z", "2027-01-11"],
  ["monthly", "2027-12-15T00:00:00Z", "2028-01-01"],
])("a %p key spent at %s reopens on %s", (reset, at, day) => {
  expect(nextReset(reset, Date.parse(at))).toBe(Date.parse(day));
});

test("a local member's model must be at a loopback or private address", () => {
  const allowed = (host) =>
    breachOf({ egress: "local", provider: "p" }, { provider: "p", baseUrl: `http://${host}/v1` }) === null;
  const near = ["127.0.0.1:8080", "localhost", "[::1]", "192.168.1.4", "172.20.0.2", "gpu", "gpu.lan"];
  const far = ["example.com", "10.example.com", "172.32.0.1", "203.0.113.5", "[2001:db8::1]"];
  expect([...near, ...far].filter(allowed)).toEqual(near);
});

test("a denied phrase matches whole words only", () => {
  const commands = ["git push", "cd x && git\tpush -f", "/bin/rm -rf /", "git pushd", "legit push", "rm -rfoo"];
  expect(commands.filter((command) => deniedPhrase(["git push", "rm -rf"], command))).toEqual(commands.slice(0, 3));
});

// The first of these mostly waits for pi's retry, so the others run beside it.

test.concurrent("a 402 closes the account until its key resets, across a restart, and one for the in-flight budget does not", async () => {
  const refusal = (message) => ({ status: 402, body: { error: { code: 402, message } } });
  await using rig = await openPoolRig({
    script: (_, index) => [refusal("Over the in-flight budget"), "done", refusal("Key limit exceeded")][index],
    keyInfo: () => ({ limit_reset: "monthly" }),
  });
  const { repo } = rig;
  const closedUntil = async () => (await rig.status()).accounts[0].closed_until;
  const { lease } = await repo.lease("workers");
  expect((await repo.call("agent", "prompt", "m1", "one")).stdout).toBe("done\n");
  expect(await closedUntil()).toBeNull();
  expect(await repo.call("agent", "prompt", "m1", "two")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("402"),
  });
  const reopens = new Date(nextReset("monthly", Date.now())).toISOString();
  await until(async () => (await closedUntil()) === reopens);
  await rig.restart();
  expect((await repo.call("lease", "request", "workers")).stderr).toContain(`account main is closed until ${reopens}`);
  expect(await repo.ask("lease", "list")).toMatchObject([{ lease }]);
});

test.concurrent("every request of a no-train member carries the routing flags, a compaction's too, and an open one's none", async () => {
  const long = "word ".repeat(20_000);
  await using rig = await openPoolRig({
    script: ({ last }) => (last.text === "fill" ? { text: long, promptTokens: 95_000 } : long),
    members: [member("open", { egress: "open" }), member("strict")],
    definition: { egress: "open" },
  });
  const { repo, model } = rig;
  expect((await repo.lease("workers")).agent).toBe("strict");
  await repo.ask("agent", "reset", "strict");
  for (const text of ["one", "two", "fill"]) await repo.ask("agent", "prompt", "strict", text);
  expect(model.requests.some(({ body }) => body.tools === undefined)).toBe(true);
  expect(model.requests.map(({ body }) => body.provider)).toEqual(model.requests.map(() => FLAGS));

  expect((await repo.lease("workers", "--egress", "open")).agent).toBe("open");
  await repo.ask("agent", "prompt", "open", "one");
  expect(model.requests.at(-1).body.provider).toBeUndefined();
});

test.concurrent("a no-train member whose model could not carry the flags is never granted", async () => {
  await using rig = await openPoolRig();
  rig.machine.replace(join(rig.home, ".pi/agent/models.json"), "openai-completions", "anthropic-messages");
  await rig.repo.ask("serve", "pool", "reload");
  expect((await rig.repo.call("lease", "request", "workers")).stderr).toContain("would not carry the routing flags");
  expect(rig.model.requests).toEqual([]);
});
