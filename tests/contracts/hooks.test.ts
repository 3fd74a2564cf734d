import { expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { sandbox } from "../support/sandbox.ts";
import { BAD, CONTRACT, contractText, forbidding, GOOD, repoWith } from "./fixtures.ts";

function edited(box, tool_name, tool_input, cwd = box.root) {
  const stdin = JSON.stringify({
    session_id: "s",
    cwd,
    hook_event_name: "PostToolUse",
    tool_name,
    tool_input,
    tool_response: {},
  });
  const stdout = box.ok("hook", "edited", { stdin, cwd: box.home });
  return stdout === "" ? null : JSON.parse(stdout);
}
const write = (box, file) => edited(box, "Write", { file_path: box.path(file), content: "" });

test("Claude Code hears of a violation in the file that it wrote, and of no other", () => {
  const box = repoWith({ "src/a.ts": BAD, "src/b.ts": BAD, "src/c.ts": GOOD });
  const answer = write(box, "src/a.ts");
  const additionalContext = expect.stringContaining("src/a.ts:1:1: AUTH-001 Use the session store");
  expect(answer).toEqual({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext } });
  expect(answer.hookSpecificOutput.additionalContext).not.toContain("b.ts");
  expect(write(box, "src/c.ts")).toBeNull();
});

test("Codex hears of each file that its patch added, changed or moved", () => {
  const box = repoWith({ "src/a b.ts": BAD, "src/b.ts": BAD, "src/new/c.ts": BAD });
  const headers = [
    "Add File: a b.ts",
    "Update File: b.ts",
    "Update File: c.ts",
    "Move to: new/c.ts",
    "Delete File: d.ts",
  ];
  const command = ["Begin Patch", ...headers, "End Patch"].map((line) => `*** ${line}`).join("\n");
  const { additionalContext } = edited(box, "apply_patch", { command }, box.path("src")).hookSpecificOutput;
  expect(additionalContext.match(/^src.*?ts/gm)).toEqual(["src/a b.ts", "src/b.ts", "src/new/c.ts"]);
});

test("the hook is silent on ignored files, baselined violations and repos with no contracts", () => {
  const box = repoWith({ ".gitignore": "gen\n", "src/gen/a.ts": BAD, "src/old.ts": BAD });
  box.ok("contract", "baseline");
  expect([write(box, "src/gen/a.ts"), write(box, "src/old.ts")]).toEqual([null, null]);
  expect(write(sandbox({ files: { "src/a.ts": BAD } }), "src/a.ts")).toBeNull();
});

test("the notice fits a harness's context limit, and covers a contract that the edit broke", () => {
  const box = repoWith({ "src/a.ts": BAD.repeat(5000) });
  const { additionalContext } = write(box, "src/a.ts").hookSpecificOutput;
  expect(additionalContext).toContain("4980 more");
  expect(additionalContext.length).toBeLessThan(9900);
  box.write(CONTRACT, contractText([forbidding("/(/")]));
  expect(write(box, CONTRACT).hookSpecificOutput.additionalContext).toContain("does not compile");
});

test("a payload that is not one is an error, but never the exit 2 that blocks", () => {
  expect(repoWith({}).run("hook", "edited", { stdin: "nope" })).toMatchObject({ code: 1, stdout: "" });
});

test.each([
  ["Add the cart (T-03)", 0],
  ["Add the cart\r\n\r\nCloses #12\r\n", 0],
  ["Merge branch 'work'", 0],
  ["fixup! Add the cart", 0],
  ["Add the cart", 1],
  ["Use colour #12ab34 and UTF-8", 1],
  ["Add the cart\n# On branch T-03\n", 1],
  ["Add the cart\n# ------------------------ >8 ------------------------\n+see #12\n", 1],
])("the commit message %j exits %d", (message, code) => {
  expect(sandbox({ init: false, files: { message } }).run("hook", "commit-msg", "message").code).toBe(code);
});

test("the installed agent hook, run as a harness runs it, reports a violation", () => {
  const box = repoWith({ "src/a.ts": BAD });
  box.ok("hook", "install", "--contracts");
  const [{ matcher, hooks }] = JSON.parse(box.read(".claude/settings.json")).hooks.PostToolUse;
  expect("Edit").toMatch(new RegExp(matcher));
  const stdin = JSON.stringify({ cwd: box.root, tool_name: "Edit", tool_input: { file_path: box.path("src/a.ts") } });
  expect(box.exec("sh", "-c", hooks[0].command, { stdin }).stdout).toContain("src/a.ts:1:1: AUTH-001");
});

test.each([".git/hooks", ".githooks"])(
  "git hooks in %s refuse a violation and a bare message, and keep the old hook",
  (folder) => {
    const box = repoWith({ "src/a.ts": GOOD, ".gitignore": "ran\n" });
    box.write(`${folder}/pre-commit`, "#!/bin/sh\ntouch ran\nexit 0\n");
    chmodSync(box.path(`${folder}/pre-commit`), 0o755);
    if (folder === ".githooks") box.git("config", "core.hooksPath", folder);
    box.ok("hook", "install", "--contracts", "--git", "--commit-msg");
    // `commit -a` hands its hooks an index of their own.
    const commit = (message) => box.exec("git", "commit", "-am", message);

    box.write("src/a.ts", BAD);
    expect(commit("Store it (T-01)")).toMatchObject({ code: 1, stderr: expect.stringContaining("src/a.ts:1:1") });
    box.write("src/a.ts", GOOD + GOOD);
    expect(commit("Store it")).toMatchObject({ code: 1, stderr: expect.stringContaining("task ID") });
    expect(commit("Store it (T-01)").code).toBe(0);
    expect(box.exists("ran")).toBe(true);
  },
);

test("the pre-commit check works for a workspace below the top of the repo, and in a linked worktree", () => {
  const files = { "app/.specflo/config.yaml": "", [`app/${CONTRACT}`]: contractText([forbidding("/localStorage/")]) };
  const box = sandbox({ init: false, git: true, files: { ...files, "app/src/a.ts": GOOD } });
  box.ok("hook", "install", "--contracts", "--git", { cwd: "app" });
  box.git("worktree", "add", "-q", "../linked");
  for (const cwd of [".", "../linked"]) {
    box.write(`${cwd}/app/src/a.ts`, BAD);
    expect(box.exec("git", "commit", "-am", "Store it", { cwd }).stderr).toContain("src/a.ts:1:1");
  }
});
