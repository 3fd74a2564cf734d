import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { atTerminal, machine, SKILL_NAMES, snapshot, stockedFolders } from "./machine.ts";

test("install writes every skill with a stamp, and a second install changes nothing", () => {
  const box = machine([".claude"], { init: false });
  expect(box.json("skills", "status").skills.map(({ state }) => state)).toEqual(SKILL_NAMES.map(() => "not-installed"));
  box.ok("skills", "install");
  expect(readdirSync(box.at(".claude/skills")).sort()).toEqual(SKILL_NAMES);
  const [, frontMatter] = box.read(box.at(".claude/skills/specflo-plan/SKILL.md")).split("---\n");
  expect(Bun.YAML.parse(frontMatter)).toMatchObject({ name: "specflo-plan", metadata: { installer: "specflo" } });
  expect(box.json("skills", "status").skills.map(({ state }) => state)).toEqual(SKILL_NAMES.map(() => "up-to-date"));
  const before = snapshot(box.base);
  expect(box.json("skills", "install").changed).toBe(false);
  expect(snapshot(box.base)).toEqual(before);
});

test.each([
  [[".claude"], ["home/.claude/skills"]],
  [[".pi"], ["home/.pi/agent/skills"]],
  [[".hermes"], ["home/.hermes/skills"]],
  [[".config/opencode"], ["home/.config/opencode/skills"]],
  [[".copilot"], ["home/.copilot/skills"]],
  [[".claude", ".config/opencode", ".copilot", ".cursor"], ["home/.claude/skills"]],
  [[".codex", ".pi", ".gemini", ".cursor"], ["home/.agents/skills"]],
])("a home with %j gets the skills in %j and nowhere else", (folders, expected) => {
  const box = machine(folders, { init: false });
  box.ok("skills", "install");
  expect(stockedFolders(box)).toEqual(expected);
});

test.each([
  ["CLAUDE_CONFIG_DIR", "moved", "moved/skills"],
  ["PI_CODING_AGENT_DIR", "moved", "moved/skills"],
  ["HERMES_HOME", "moved", "moved/skills"],
  ["COPILOT_HOME", "moved", "moved/skills"],
  ["CODEX_HOME", "moved", ".agents/skills"],
  ["XDG_CONFIG_HOME", "moved/opencode", "moved/opencode/skills"],
  ["GEMINI_CLI_HOME", "moved/.gemini", "moved/.agents/skills"],
  ["AGENTSQUIRE_HOME", "moved/.claude", "moved/.claude/skills"],
])("%s moves where its harness is looked for", (variable, folder, expected) => {
  const box = machine([folder], { init: false });
  box.ok("skills", "install", { env: { [variable]: box.at("moved") } });
  expect(stockedFolders(box)).toEqual([`home/${expected}`]);
});

test("a harness that reads a stocked folder, or one linked to it, gets no second copy", () => {
  const box = machine([".codex", ".pi", ".claude"], { init: false });
  box.ok("skills", "install", "--harness", "codex");
  symlinkSync(box.at(".agents/skills"), box.at(".claude/skills"));
  expect(box.json("skills", "install", "--harness", "pi", "--harness", "claude-code").changed).toBe(false);
});

test("each --harness takes its own scope, and a project's is the specflo root", () => {
  const box = machine([".claude", ".pi", ".hermes"], { files: { "src/keep": "" } });
  box.ok("skills", "install", "--harness", "Claude-Code:project", "--harness", "pi", "--no-input", { cwd: "src" });
  expect(stockedFolders(box)).toEqual(["home/.pi/agent/skills", "repo/.claude/skills"]);
});

test("a harness is found by its program on PATH too", () => {
  const box = machine(["bin"], { init: false });
  symlinkSync("/bin/sh", box.at("bin/hermes"));
  box.ok("skills", "install", { env: { PATH: box.at("bin") } });
  expect(stockedFolders(box)).toEqual(["home/.hermes/skills"]);
});

test("an unknown or absent harness, or a scope that it lacks, is refused before anything is written", () => {
  const box = machine([], { init: false });
  expect(box.run("skills", "install")).toMatchObject({ code: 1, stderr: expect.stringContaining("No harness") });
  mkdirSync(join(box.home, ".hermes"));
  const install = (word) => box.run("skills", "install", "--harness", "hermes", "--harness", word);
  expect(install("emacs")).toMatchObject({ code: 1, stderr: expect.stringContaining("claude-code, codex") });
  expect(install("codex")).toMatchObject({ code: 1, stderr: expect.stringContaining("not found") });
  expect(install("hermes:project")).toMatchObject({ code: 1, stderr: expect.stringContaining("user only") });
  expect(install("hermes:global").code).toBe(2);
  expect(stockedFolders(box)).toEqual([]);
});

test("on a terminal install asks for the harnesses and the scope, and uninstall asks first", async () => {
  const box = machine([".claude", ".pi"]);
  const [dropFirst, pickSecond] = [" \r", "\x1b[B\r"];
  const replies = Object.entries({ "which harnesses": dropFirst, "which scope": pickSecond });
  expect(await atTerminal(box, ["skills", "install"], replies)).toBe(0);
  expect(stockedFolders(box)).toEqual(["repo/.pi/skills"]);
  expect(await atTerminal(box, ["skills", "uninstall", "--scope", "project"], [["Remove", "n"]])).toBe(1);
  expect(stockedFolders(box)).toEqual(["repo/.pi/skills"]);
  expect(await atTerminal(box, ["skills", "uninstall", "--scope", "project", "-y"], [])).toBe(0);
  expect(await atTerminal(box, ["skills", "install", "--no-input"], [])).toBe(0);
  expect(stockedFolders(box)).toEqual(["home/.claude/skills", "home/.pi/agent/skills"]);
});
