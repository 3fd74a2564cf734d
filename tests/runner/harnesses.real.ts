import { expect, test } from "bun:test";
import { scriptedHarness } from "../harnesses/real/scripted-harness.ts";
import { fileTasks, ledgerSteps, progress, runProject, runServed, subjects } from "./rig.ts";

const WRITE = {
  "claude-code": (file_path) => ({ name: "Write", args: { file_path, content: "built\n" } }),
  codex: (path) => ({ name: "apply_patch", input: `*** Begin Patch\n*** Add File: ${path}\n+built\n*** End Patch\n` }),
  opencode: (filePath) => ({ name: "write", args: { filePath, content: "built\n" } }),
};
const NAMES = Object.keys(WRITE);
const VERDICT = 'Good.\n```json\n{"verdict": "ready-to-merge"}\n```';

/** A project of one task, whose builder makes these tool calls and whose reviewer is content. */
function building(name, calls, config = {}) {
  const box = runProject({ tasks: fileTasks(1), config });
  const left = calls(box);
  const { requests } = scriptedHarness(box, name, ({ text }) =>
    text.includes("# Reviewer") ? VERDICT : (left.shift() ?? "Done."),
  );
  return { box, requests };
}

test.each(NAMES)("%s builds a task at the safe level, runs its check through specflo, and reviews it", async (name) => {
  const calls = (box) => [{ tool: WRITE[name](box.path("T-01")) }, { shell: "specflo verify T-01" }];
  const { box, requests } = building(name, calls);
  expect(await runServed(box, "--harness", name)).toMatchObject({ code: 0, reason: "finished" });
  expect([subjects(box), box.git("show", "HEAD:T-01")]).toEqual([["T-01: task 1"], "built"]);
  expect(requests[2].text).toContain("1 of 1 checks passed");
  const [builder] = ledgerSteps(box, "agent-end");
  expect(builder).toMatchObject({ harness: name, input_tokens: 300, output_tokens: 30, error: null });
  expect(builder.cost_usd).toEqual({ "claude-code": expect.any(Number), codex: null, opencode: 0 }[name]);
  expect(ledgerSteps(box, "flag")).toEqual([]);
});

test.each(NAMES)("%s builds in a worktree through its shell at the autonomous level, as routed", async (name) => {
  const { box, requests } = building(name, () => [{ shell: "python3 -V; pwd > T-01" }]);
  const model = { "claude-code": "claude-opus-4-6", codex: "gpt-5.5", opencode: "scripted/m" }[name];
  const routing = `routing: { default: { harness: ${name}, model: ${model}, effort: low } }\n`;
  box.write(".specflo/config.yaml", box.read(".specflo/config.yaml") + routing);
  const flags = ["--autonomy", "autonomous", "--jobs", "2", "--once", "--confirm-models"];
  expect((await runServed(box, ...flags)).reason).toBe("once");
  expect(box.read("T-01")).toContain(".specflo/worktrees/");
  expect(requests[0].body.model).toBe(model.split("/").at(-1));
  if (name !== "opencode") expect(JSON.stringify(requests[0].body)).toContain('"effort":"low"');
});

test.each(["claude-code", "opencode"])("at the safe level %s is refused any other shell command", async (name) => {
  const { box } = building(name, () => [{ shell: "sh -c 'echo x > T-01'" }], { run_attempts: 1 });
  expect((await runServed(box, "--harness", name)).reason).toBe("blocked");
  expect(ledgerSteps(box, "attempt-failed")).toMatchObject([{ cause: "no-change" }]);
});

test.each(["claude-code", "opencode"])("at the autonomous level %s is refused git push", async (name) => {
  const calls = (box) => [{ shell: `git push ${box.base}/remote main` }, { shell: "touch T-01" }];
  const { box } = building(name, calls);
  box.git("init", "-q", "--bare", `${box.base}/remote`);
  expect((await runServed(box, "--harness", name, "--autonomy", "autonomous", "--once")).reason).toBe("once");
  expect(box.git("-C", `${box.base}/remote`, "for-each-ref")).toBe("");
});

test.each(["codex", "opencode"])("%s accepts its yolo flag", async (name) => {
  const { box } = building(name, () => [{ shell: "touch T-01" }]);
  expect((await runServed(box, "--harness", name, "--autonomy", "yolo", "--once")).reason).toBe("once");
});

test.each(NAMES)("an API failure in %s stops the run and blocks nothing", async (name) => {
  const box = runProject({ tasks: fileTasks(1), config: { run_attempts: 1 } });
  scriptedHarness(box, name, () => ({ status: 400 }));
  const result = await runServed(box, "--harness", name);
  expect(result).toMatchObject({ reason: "harness-failed", output: expect.stringContaining("scripted 400") });
  expect(progress(box)).toEqual(["pending"]);
});

test("Claude Code keeps to what is left of the budget", async () => {
  const box = runProject({ tasks: fileTasks(1) });
  scriptedHarness(box, "claude-code", () => ({ shell: "git status" }));
  expect((await runServed(box, "--harness", "claude-code", "--budget-usd", "0.002")).reason).toBe("budget");
});

test.each([
  ["claude-code", ["-p", "Hello"]],
  // For a model that it knows, Codex keeps the list behind a tool search.
  ["codex", ["exec", "-m", "scripted", "Hello"]],
  ["opencode", ["run", "--title", "Test", "Hello"]],
])("%s offers the model our subagents", async (name, args) => {
  const box = runProject({ phase: "brainstorm" });
  const harness = scriptedHarness(box, name);
  box.ok("skills", "install", "--agents", "--harness", name);
  await harness.run(...args);
  expect(JSON.stringify(harness.requests.at(-1).body.tools) + harness.requests.at(-1).text).toContain(
    "specflo-adversary",
  );
});

test("launch hands Claude Code the role as its first message", async () => {
  const box = runProject({ phase: "brainstorm" });
  const { requests } = scriptedHarness(box, "claude-code");
  expect((await box.start("launch", "adversary", "--harness", "claude").done).code).toBe(0);
  expect(requests[0].text).toContain(box.ok("prompt", "adversary").trim());
});
