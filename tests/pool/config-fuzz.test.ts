import { expect, test } from "bun:test";
import fc from "fast-check";
import { loadPoolConfig } from "../../src/core/pool/config/load.ts";
import { fuzz, jsonOf, mistyped, mutated, YAML_PIECES } from "../agents/fuzz.ts";
import { sandbox } from "../support/sandbox.ts";
import { member, page, pool } from "./rig.ts";

const yaml = (value) => Bun.YAML.stringify(value, null, 2);
const FILES = {
  "pool.yaml": [
    yaml,
    {
      models_file: "models.json",
      accounts: [{ name: "main", cap: 2, key_env: "KEY" }],
      members: [
        member("a", { labels: ["gpu"], capacity: 2 }),
        { name: "b", command: "ssh 'far one' pi", cwd: "/app", backing: "local", model: "m", egress: "local" },
      ],
      pools: [pool("workers", ["a", "b"], { preempt_after: "1m" })],
    },
  ],
  "definitions/worker.md": [page, { role: "Works", tools: ["read"], skills: ["tidy"], deny: ["git push"], env: ["A"] }],
  "teams/pair.md": [page, { roles: [{ name: "coder", pool: "workers", count: 2 }] }],
  "models.json": [JSON.stringify, { providers: { stub: { baseUrl: "http://127.0.0.1:1", models: [{ id: "m" }] } } }],
};
const { value } = jsonOf([
  "name",
  "a",
  "main",
  "workers",
  "console",
  "local",
  "1h",
  "''",
  "pi --model",
  ".",
  "/",
  "tidy",
]);

test("a pool's files, however mistyped, give faults that name a file or else a pool that can be used", () => {
  const box = sandbox({ init: false, files: { "pool/skills/tidy/SKILL.md": "Tidy up." } });
  const writeSound = (file) => box.write(`pool/${file}`, FILES[file][0](FILES[file][1]));
  Object.keys(FILES).forEach(writeSound);
  expect(loadPoolConfig(box.root).faults).toEqual([]);
  const changes = Object.entries(FILES).flatMap(([file, [print, sample]]) => {
    const texts = [mutated(sample, value).map((each) => print(each)), mistyped(print(sample), YAML_PIECES)];
    return texts.map((text) => fc.tuple(fc.constant(file), text));
  });
  const property = fc.property(fc.oneof(...changes), ([file, text]) => {
    box.write(`pool/${file}`, text);
    const { config, faults } = loadPoolConfig(box.root);
    writeSound(file);
    for (const fault of faults) expect(fault).toMatch(/pool\.yaml|worker\.md|pair\.md|models[_.]/);
    if (faults.length > 0) return;
    for (const { size, idleDefaultMs, members } of config.pools.values()) {
      expect([size > 0, idleDefaultMs > 0, members.length > 0]).toEqual([true, true, true]);
    }
    for (const { start } of config.members.values()) if (start) expect(start.pi[0]).toBeTruthy();
  });
  // Without its own models file, the pool would read that of whoever runs the tests.
  const before = process.env.PI_CODING_AGENT_DIR;
  process.env.PI_CODING_AGENT_DIR = box.home;
  try {
    fuzz(property, 500);
  } finally {
    if (before === undefined) delete process.env.PI_CODING_AGENT_DIR;
    else process.env.PI_CODING_AGENT_DIR = before;
  }
});
