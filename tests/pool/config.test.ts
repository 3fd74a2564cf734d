import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import { loadPoolConfig } from "../../src/core/pool/config/load.ts";
import { isAlive } from "../agents/rig.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { member, page, pool, poolRig, quick, writePool } from "./rig.ts";

const validate = (box) => box.json("serve", "--root", ".", "pool", "validate");

test("init overwrites nothing, and its sample is valid as written, uncommented, and as Windows saves it", () => {
  const box = sandbox({ init: false, files: { "pool/definitions/reviewer.md": page({ role: "Mine" }) } });
  expect(box.json("serve", "pool", "init", "--root", ".").files).toEqual([
    "pool/pool.yaml",
    "pool/definitions/builder.md",
  ]);
  expect(box.read("pool/definitions/reviewer.md")).toContain("Mine");
  expect(validate(box)).toMatchObject({ ok: true, counts: { pools: 0 } });
  box.replace("pool/pool.yaml", /^# (?!Uncomment)/gm, "");
  box.write("pool/pool.yaml", `models_file: models.json\n${box.read("pool/pool.yaml")}`);
  box.write("pool/models.json", "{}");
  expect(validate(box)).toMatchObject({ ok: true, counts: { pools: 1, members: 1 } });
  const clean = loadPoolConfig(box.root);
  box.replace("pool/pool.yaml", "backing: hosted", "Backing:   Hosted ");
  for (const file of ["pool.yaml", "models.json", "definitions/builder.md"]) {
    box.write(`pool/${file}`, `\uFEFF${box.read(`pool/${file}`).replaceAll("\n", "\r\n")}`);
  }
  expect(loadPoolConfig(box.root)).toEqual(clean);
  for (const file of ["pool.yaml", "definitions/builder.md"]) box.replace(`pool/${file}`, /\n/g, "");
  expect(loadPoolConfig(box.root)).toEqual(clean);
});

test("a models file pasted with its code fence, and a command with no program, are faults", () => {
  const box = sandbox({ init: false, files: { "pool/models.json": '```json\n{"providers": {}}\n```\n' } });
  writePool(box, box.root, { members: [member("a", { command: "'' --model m" })] });
  box.replace("pool/pool.yaml", /^/, "models_file: models.json\n");
  expect(loadPoolConfig(box.root).faults).toEqual([
    expect.stringContaining("models_file: it must be a JSON object"),
    expect.stringContaining("member a: command must start with a program"),
  ]);
});

test("validate lists every fault with its file, entry and field, and quotes no value", () => {
  const box = sandbox({ init: false });
  writePool(box, box.root, {
    accounts: [
      { name: "main", cap: 1, key_env: "KEY" },
      { name: "pasted", cap: 0, key_env: "sk-or-secret" },
    ],
    members: [
      member("a", { colour: "red" }),
      member("a"),
      member("b", { backing: "local" }),
      member("c", { account: "none", egress: "open" }),
      member("d", { command: "ssh host pi" }),
      member("e", { kind: "console", capacity: 2 }),
    ],
    pools: [
      pool("p", ["a", "c"], { size: 3, idle_default: "2h", preempt_after: "3h" }),
      pool("q", ["a"], { idle_max: 60 }),
    ],
    definition: { needs: ["gpu"], skills: ["absent"] },
    teams: {
      big: [
        { name: "r", pool: "p", count: 4 },
        { name: "s", pool: "zz" },
      ],
      none: [],
    },
  });
  box.write("pool/definitions/empty.md", page({ role: "x" }, ""));
  box.write("pool/definitions/latin.md", Buffer.from([0xe9]));
  mkdirSync(box.path("pool/definitions/folder.md"));
  box.exec("mkfifo", "pool/teams/pipe.md");
  const { code, stderr } = box.run("serve", "pool", "validate", "--root", ".");
  expect(code).toBe(1);
  expect(stderr).not.toContain("sk-or-secret");
  const starts = [
    ...["account pasted: cap", "account pasted: key_env", "member a: colour", "member a: name is used twice"],
    ...[
      "member b: egress",
      "member b: account",
      "member c: account",
      "member d: cwd",
      "member e: command",
      "member e: capacity",
    ],
  ].map((start) => `pool.yaml: ${start}`);
  starts.push(
    ...["empty.md: the body", "folder.md: it is not a regular", "latin.md:1: not valid UTF-8", "worker.md: skills"].map(
      (start) => `definitions/${start}`,
    ),
    ...[
      "size",
      "idle_default",
      "preempt_after",
      "members has a, which lacks",
      "members has c, which lacks",
      "members has c, whose egress",
    ].map((start) => `pool.yaml: pool p: ${start}`),
    "pool.yaml: pool q: idle_max",
    ...["big.md: role r: count", "big.md: role s: pool", "none.md: roles", "pipe.md: it is not a regular"].map(
      (start) => `teams/${start}`,
    ),
  );
  const lines = stderr.trimEnd().split("\n");
  expect(lines.map((line, index) => line.slice(0, starts[index]?.length))).toEqual(starts);
});

test("a definition's lists are read as they were meant, or refused", () => {
  const box = sandbox({ init: false });
  writePool(box, box.root, { members: [member("m1", { model: "a/b" })], definition: { tools: "Read, Bash,myTool" } });
  box.write("pool/pool.yaml", `models_file: models.json\n${box.read("pool/pool.yaml")}`);
  box.write("pool/models.json", "{}");
  expect(loadPoolConfig(box.root).config.pools.get("workers").definition.tools).toEqual(["read", "bash", "myTool"]);
  box.write("pool/definitions/worker.md", page({ role: "Works", deny: "git push, rm -rf" }));
  expect(loadPoolConfig(box.root).faults).toEqual([expect.stringContaining("deny must be a list of phrases")]);
});

test("a pool.yaml that cannot be read is one fault, and not one more for each team", () => {
  const box = sandbox({ init: false });
  writePool(box, box.root, { teams: { solo: [{ name: "coder", pool: "workers" }] } });
  box.write("pool/pool.yaml", "pools:\n\t- name: workers\n");
  expect(box.run("serve", "pool", "validate", "--root", ".").stderr).toMatch(/^pool\.yaml:2: invalid YAML[^\n]*\n$/);
});

test("a member's provider and model come from its command first, and its launcher ends before the last pi", () => {
  const providers = { llama: { models: [{ id: "coder" }] }, other: { models: [{ id: "x" }] } };
  const box = sandbox({ init: false, files: { "pool/models.json": JSON.stringify({ providers }) } });
  const members = [
    member("a", { model: "coder" }),
    member("b", { model: "big", command: "pi --provider other" }),
    member("c", { model: "coder", command: "pi --model other/x" }),
    member("d", { model: "qwen/coder", command: "ssh pi /opt/pi --offline", cwd: "/srv" }),
  ];
  writePool(box, box.root, { members });
  box.write("pool/pool.yaml", `models_file: models.json\n${box.read("pool/pool.yaml")}`);
  const starts = [...loadPoolConfig(box.root).config.members.values()].map(({ start }) => start);
  expect(starts.map(({ provider, model }) => `${provider.name} ${model}`)).toEqual([
    "llama coder",
    "other big",
    "other x",
    "openrouter qwen/coder",
  ]);
  expect(starts[3]).toMatchObject({ launcher: ["ssh", "pi"], pi: ["/opt/pi", "--offline"] });
});

test("a reload is all or nothing and spares live leases, and a restart with faults still stops what the pool started", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  const { repo } = rig;
  const reload = () => rig.machine.start("serve", "pool", "reload", "--root", rig.root).done;
  const { lease } = await repo.lease("workers");
  const { host_pid } = (await repo.ask("agent", "status", "m1")).status;
  const waiting = repo.lease("workers");
  await rig.queued(1);
  rig.configure({ members: [quick("m2")] });
  expect((await reload()).stderr).toContain("Member m1 is leased");
  rig.configure({ members: [quick("m1"), quick("m2")] });
  expect((await reload()).code).toBe(0);
  expect((await waiting).agent).toBe("m2");
  rig.configure({ members: [quick("m2", { capacity: "many" })] });
  expect((await reload()).stderr).toContain("member m2: capacity");
  expect((await rig.status()).members).toHaveLength(2);

  await rig.restart();
  expect((await repo.call("lease", "request", "workers")).stderr).toContain("member m2: capacity");
  await repo.ask("lease", "release", lease);
  await until(() => !isAlive(host_pid), "the host to end");
});

test("a ~ in PI_CODING_AGENT_DIR is the home, as it is to pi", () => {
  const box = sandbox({ init: false, env: { PI_CODING_AGENT_DIR: "~/other" } });
  writePool(box, ".", { definition: { skills: ["tidy"] } });
  box.write(`${box.home}/other/skills/tidy/SKILL.md`, "Tidy up.");
  expect(validate(box).ok).toBe(true);
});
