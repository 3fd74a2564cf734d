import { expect, test } from "bun:test";
import { sandbox } from "../../support/sandbox.ts";
import { SKILL_NAMES } from "../machine.ts";
import { scriptedHarness } from "./scripted-harness.ts";

const APPROVED = "--dangerously-bypass-hook-trust";
const PROMPT = {
  "claude-code": ["-p", "Hello", "--permission-mode", "acceptEdits"],
  codex: ["exec", "--trust", APPROVED, "-s", "workspace-write", "Hello"],
  opencode: ["run", "--title", "Test", "Hello"],
};

/** Only a listing names these: the note in AGENTS.md names the phase skills itself. */
const UNNOTED = ["specflo-auto", "specflo-research", "specflo-shelve"];

function started(name, script) {
  const box = sandbox({ git: true, files: { "src/app.js": "" } });
  const harness = scriptedHarness(box, name, script);
  async function sent(args = PROMPT[name]) {
    await harness.run(...args);
    return harness.requests.at(-1).text;
  }
  return { box, sent, requests: harness.requests };
}

for (const name of Object.keys(PROMPT)) {
  test.each(["user", "project"])(`${name} lists our skills from the %s scope until uninstalled`, async (scope) => {
    const { box, sent } = started(name);
    box.ok("skills", "install", "--scope", scope);
    const text = await sent();
    expect(SKILL_NAMES.filter((skill) => !text.includes(skill))).toEqual([]);
    box.ok("skills", "uninstall", "--scope", scope);
    expect(await sent()).not.toContain("specflo-plan");
  });

  test(`after setup, ${name} sends the model the note and the skills`, async () => {
    const { box, sent } = started(name);
    box.ok("setup");
    const text = await sent();
    for (const expected of ["Changes here go through specflo", ...UNNOTED]) expect(text).toContain(expected);
  });
}

test("opencode lists each skill once from the folder that it shares with Claude Code", async () => {
  const { box, sent } = started("opencode");
  box.write(`${box.home}/.claude/settings.json`, "{}");
  box.ok("skills", "install");
  expect((await sent()).match(/\S*specflo-shelve\/SKILL\.md/g)).toEqual([expect.stringContaining("/.claude/skills/")]);
});

test("Claude Code finds the skills and the hook under CLAUDE_CONFIG_DIR", async () => {
  const { box, sent } = started("claude-code");
  box.env.CLAUDE_CONFIG_DIR = `${box.home}/moved`;
  box.ok("new", "Order export");
  box.ok("skills", "install");
  box.ok("hook", "install", "--scope", "user");
  const text = await sent();
  for (const expected of [...UNNOTED, box.ok("hook", "reseed").trim()]) expect(text).toContain(expected);
});

test.each(["claude-code", "codex"])("the whole reseed reaches the model in %s until uninstalled", async (name) => {
  const { box, sent } = started(name);
  box.ok("new", "Order export");
  box.ok("hook", "install", "--harness", name);
  const reseed = box.ok("hook", "reseed").trim();
  expect(reseed).toContain("order-export");
  expect(await sent()).toContain(reseed);
  box.ok("hook", "uninstall");
  expect(await sent()).not.toContain("order-export");
});

test("Codex skips the hook while it is not approved, as the installer warns", async () => {
  const { box, sent } = started("codex");
  box.ok("new", "Order export");
  box.ok("hook", "install", "--harness", "codex");
  expect(await sent(PROMPT.codex.filter((word) => word !== APPROVED))).not.toContain("order-export");
});

test.each([
  ["claude-code", (file_path) => ({ name: "Write", args: { file_path, content: "eval(input);\n" } })],
  [
    "codex",
    (path) => ({
      name: "apply_patch",
      input: `*** Begin Patch\n*** Add File: ${path}\n+eval(input);\n*** End Patch\n`,
    }),
  ],
])("in %s the model hears of a broken contract right after its edit", async (name, edit) => {
  const { box, sent, requests } = started(name, (_, index) => (index ? "Done." : { tool: edit(box.path("src/b.js")) }));
  box.ok("contract", "add", "SEC-001", "--title", "No eval", "--scope", "src/**", "--forbid", "/eval\\(/");
  box.ok("hook", "install", "--contracts", "--harness", name);
  expect(await sent()).toContain("SEC-001");
  expect(requests[0].text).not.toContain("SEC-001");
});

test.each(Object.keys(PROMPT))("%s can run specflo in its shell", async (name) => {
  const { box, sent } = started(name, (_, index) => (index ? "Done." : { shell: 'specflo new "Order export"' }));
  await sent([...PROMPT[name], ...(name === "claude-code" ? ["--allowedTools", "Bash"] : [])]);
  expect(box.json("status").active_project).toBe("order-export");
});
