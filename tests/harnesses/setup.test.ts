import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { guessTestCommand } from "../../src/core/harnesses/test-command.ts";
import { atTerminal, backups, machine, skillFrom, snapshot, stockedFolders } from "./machine.ts";

const PACKAGE = { "package.json": '{"scripts": {"build": "echo }", "test": "node --test"}}' };
const EVERY_HARNESS = [".claude", ".codex", ".gemini", ".pi", ".hermes", ".copilot", ".cursor", ".config/opencode"];
const fresh = (folders, files = {}) => machine(folders, { init: false, files });
const noted = (box) =>
  Object.entries(snapshot(box.root)).flatMap(([file, text]) => (text.includes("<!-- specflo:begin") ? [file] : []));

test("setup readies every harness found; a dry run and a second run change nothing", () => {
  const box = fresh(EVERY_HARNESS, PACKAGE);
  const untouched = snapshot(box.base);
  const planned = box.json("setup", "--dry-run", "--yes");
  expect(snapshot(box.base)).toEqual(untouched);
  expect(box.json("setup", "--yes").steps).toEqual(planned.steps);

  expect(stockedFolders(box)).toEqual(["home/.agents/skills", "home/.claude/skills", "home/.hermes/skills"]);
  for (const file of [".claude/settings.json", ".codex/hooks.json"]) expect(box.read(file)).toContain("hook reseed");
  expect(box.exists(box.at(".pi/agent/extensions/specflo/index.js"))).toBe(true);
  expect(box.read(".specflo/config.yaml")).toMatch(/^test_command: npm test$/m);
  expect(noted(box)).toEqual(["AGENTS.md", "GEMINI.md"]);

  const done = snapshot(box.base);
  expect(box.json("setup", "--yes").changed).toBe(false);
  expect(snapshot(box.base)).toEqual(done);
});

test("the test command is only proposed until a person accepts it, and a set one stays", async () => {
  const box = fresh([], PACKAGE);
  expect(box.ok("setup")).toContain("specflo config set test_command 'npm test'");
  expect(box.read(".specflo/config.yaml")).not.toMatch(/^test_command/m);
  expect(await atTerminal(box, ["setup"], [["npm test", "y"]])).toBe(0);
  box.replace(".specflo/config.yaml", /^test_command: npm test$/m, "test_command: make check");
  box.ok("setup", "--yes");
  expect(box.read(".specflo/config.yaml")).toContain("test_command: make check");
});

test.each([
  [{ ...PACKAGE, "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ "package.json": '{"scripts": {"test": "echo \\"Error: no test specified\\" && exit 1"}}' }, null],
  [{ "package.json": '{"scripts": {}, "directories": {"test": "t"}}', "Cargo.toml": "" }, "cargo test"],
  [{ Makefile: "all:\r\ntest: all\r\n", "go.mod": "" }, "make test"],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, "uv run pytest"],
])("the files %j suggest %p", (files, command) => {
  expect(guessTestCommand(fresh([], files).root)).toBe(command);
});

test.each([
  [[".claude"], { "AGENTS.md": "A" }, ["AGENTS.md"]],
  [[".claude", ".pi"], { "CLAUDE.md": "C" }, ["CLAUDE.md"]],
  [[".claude", ".codex"], { "AGENTS.md": "A", "CLAUDE.md": "@AGENTS.md\r\n" }, ["AGENTS.md"]],
  [[".claude", ".codex"], { "AGENTS.md": "A", "CLAUDE.md": "C" }, ["AGENTS.md", "CLAUDE.md"]],
])("with %j and %j the note goes in %j, after what was there", (folders, files, expected) => {
  const box = fresh(folders, files);
  box.ok("setup");
  expect(noted(box)).toEqual(expected);
  for (const [file, text] of Object.entries(files)) expect(box.read(file)).toStartWith(text);
});

test("a new AGENTS.md points to the CLAUDE.md that it would hide", () => {
  const box = fresh([".codex", ".pi"], { "CLAUDE.md": "Rules.\n" });
  box.ok("setup");
  expect(box.read("AGENTS.md")).toStartWith("Read CLAUDE.md");
});

test("an outdated note is rewritten in place, once through a symlink, with a backup", () => {
  const text = "Top\r\n<!-- specflo:begin -->\r\nOld words.\r\n<!-- specflo:end -->\r\nBottom\r\n";
  const box = fresh([".claude", ".codex"], { "AGENTS.md": text });
  symlinkSync("AGENTS.md", box.path("CLAUDE.md"));
  box.ok("setup");
  expect(box.read("CLAUDE.md")).toMatch(/^Top\r\n<!-- specflo:begin -->\r\n## specflo\r\n[^<]*<[^<]*\r\nBottom\r\n$/);
  expect(backups(box)).toEqual([text]);
});

test("files that cannot be read are named and left alone, and the rest is still done", () => {
  const files = { ".claude/settings.json": '{"a": 1,}', "AGENTS.md": "Top\n<!-- specflo:begin -->\nMine\n" };
  const box = fresh([], files);
  const { code, stderr } = box.run("setup");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/settings\.json:1: .*\n.*AGENTS\.md:2: /)]);
  expect(snapshot(box.root)).toMatchObject(files);
  expect(stockedFolders(box)).toEqual(["home/.claude/skills"]);
});

test("a hook in the user's own settings is not repeated in the repo", () => {
  const box = fresh([".claude"]);
  box.ok("hook", "install", "--scope", "user");
  box.ok("setup");
  expect(box.exists(".claude")).toBe(false);
});

test("doctor names what is missing or behind, and its own fixes mend it", () => {
  const box = machine([".claude", ".pi"], { git: true });
  box.ok("skills", "install", "--harness", "claude-code");
  box.write(box.at(".claude/skills/specflo-plan/SKILL.md"), skillFrom("0.9.0"));
  box.ok("hook", "install", "--git");
  box.git("config", "--remove-section", "merge.specflo");
  const rows = ["skills", "hooks", "extension", "merge-driver"];
  const findings = () => box.json("doctor").findings.filter(({ name }) => rows.includes(name));
  const first = findings();
  expect(first.map(({ name, status }) => [name, status])).toEqual(["skills", ...rows].map((row) => [row, "warning"]));
  for (const { fix } of first) box.ok(...fix.split(" ").slice(1));
  expect(findings().map(({ status }) => status)).toEqual(["ok", "ok", "ok", "ok", "ok"]);
});

test("in the home folder setup refuses, and writes nothing", () => {
  const box = fresh([".claude"]);
  expect(box.run("-C", box.home, "setup")).toMatchObject({ code: 1, stderr: expect.stringContaining("home folder") });
  expect(snapshot(box.home)).toEqual({});
});

test.each([".hermes.md", "AGENTS.override.md", ".cursorrules"])(
  "Hermes gets its note in %s, which it reads",
  (file) => {
    const box = fresh([".hermes"], { [file]: "Ours.\n" });
    box.ok("setup");
    expect(noted(box)).toEqual([file]);
  },
);

test("markers that a code fence shows as an example are left alone, and the note goes in beside them", () => {
  const text = "It looks like this:\n\n```md\n<!-- specflo:begin -->\nMy example\n<!-- specflo:end -->\n```\n";
  const box = fresh([".codex"], { "AGENTS.md": text });
  box.ok("setup");
  const after = box.read("AGENTS.md");
  expect(after).toStartWith(`${text}\n<!-- specflo:begin -->\n## specflo`);
  box.ok("setup");
  expect(box.read("AGENTS.md")).toBe(after);
});
