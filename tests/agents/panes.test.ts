import { expect } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { until } from "../support/sandbox.ts";
import { ASK_BEFORE_TOOLS, isAlive, jsonLines, rig, TOOL_THEN_ECHO } from "./rig.ts";
import { tmuxOf, tmuxTest } from "./tmux.ts";
import { unrulyPi } from "./unruly.ts";

function installHerdr(box) {
  const standIn = join(import.meta.dir, "herdr-stand-in.ts");
  box.writeHome("bin/herdr", `#!/bin/sh\nexec '${process.execPath}' '${standIn}' "$@"\n`, 0o755);
  const calls = (verb) =>
    jsonLines(readFileSync(join(box.home, "herdr-calls.jsonl"), "utf8")).filter((call) => call[1] === verb);
  const flagOf = (call, name) => call[call.indexOf(name) + 1];
  return { calls, flagOf, panes: tmuxOf(box, "-L", "herdr") };
}

tmuxTest("a tui agent opens in herdr, shows as blocked there, and is released at its stop", async () => {
  const box = rig(TOOL_THEN_ECHO, { env: { SPECFLO_AGENT_SPACE: "crew", SOME_KEY: "it's $ecret" } });
  const { calls, flagOf } = installHerdr(box);
  box.addExtension(ASK_BEFORE_TOOLS);
  const { status, paths } = await box.launch("a", "--transport", "tui");
  expect(status).toMatchObject({ herdr_workspace: "w1", herdr_tab: "w1:t1", herdr_pane: "w1:p1" });
  expect(calls("create")[0]).toEqual(["workspace", "create", "--label", "crew", "--no-focus"]);

  const answer = box.agent("prompt", "a", "run: printenv SOME_KEY SPECFLO_AGENT_NAME; true");
  await until(() => calls("report-agent").at(-1)?.at(-1) === "blocked", "herdr to be told");
  box.exec("herdr", "pane", "send-keys", "w1:p1", "enter");
  expect((await answer).stdout).toBe("echo: it's $ecret\n");
  expect(JSON.stringify(calls("run"))).not.toContain("ecret");
  expect(readdirSync(dirname(paths.events))).not.toContain("pane.sh");

  expect((await box.agent("stop", "a")).code).toBe(0);
  const reports = [...calls("report-agent"), ...calls("release-agent")];
  expect(calls("release-agent")).toHaveLength(1);
  expect(new Set(reports.map((call) => `${call[2]} ${flagOf(call, "--source")}`)).size).toBe(1);
  const numbers = reports.map((call) => Number(flagOf(call, "--seq")));
  expect(numbers).toEqual([...new Set(numbers)].sort());
});

tmuxTest("an rpc agent's feed shows in a herdr pane of the chosen workspace", async () => {
  const box = rig();
  const { calls, panes } = installHerdr(box);
  const start = (name, ...flags) => box.agent("start", name, "--pi-cmd", unrulyPi(), ...flags);
  expect(await start("a")).toMatchObject({ code: 0, stderr: "" });
  await start("b");
  expect(calls("create").map(([noun]) => noun)).toEqual(["workspace", "tab", "tab"]);
  await box.agent("prompt", "a", "hello");
  await until(() => panes("capture-pane", "-p", "-t", "w1-1").includes("assistant: echo: hello"), "the feed");
  await box.agent("stop", "a");
  await until(() => !panes("list-sessions").includes("w1-1"), "the pane to close");
  expect(calls("release-agent")).toHaveLength(1);

  const refusal = await start("c", "--workspace", "w9");
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("workspace not found") });
  expect((await start("c", "--no-herdr")).stderr).toStartWith("warning: headless");
});

tmuxTest("with herdr down, an rpc agent takes a pane in a running tmux but starts no server", async () => {
  const box = rig();
  installHerdr(box);
  box.writeHome("herdr-is-down", "");
  const tmux = tmuxOf(box);
  expect((await box.launch("a", "--pi-cmd", unrulyPi())).status.pane).toBeNull();
  tmux("new-session", "-d", "-s", "mine", "sleep 60");
  box.write(".specflo/config.yaml", "agent_space: '#(touch planted)'\n");
  const { pane } = (await box.launch("b", "--pi-cmd", unrulyPi())).status;
  expect(pane).toMatchObject({ backend: "tmux", workspace: "__touch_planted_" });
  await box.agent("prompt", "b", "hello");
  await until(() => tmux("capture-pane", "-p", "-t", pane.id).includes("assistant: echo: hello"), "the feed");
});

tmuxTest("a tui start that fails says why and leaves no pane", async () => {
  const box = rig();
  const tmux = tmuxOf(box);
  const start = (command, env) => box.agent("start", "a", "--transport", "tui", "--pi-cmd", command, { env });
  expect(await start("pi --no-such-flag")).toMatchObject({ code: 1, stderr: expect.stringContaining("no-such-flag") });
  const late = await start("sh -c 'echo $$ > pid; exec sleep 60'", { SPECFLO_AGENT_START_TIMEOUT: "0.5" });
  expect(late).toMatchObject({ code: 11, stderr: expect.stringContaining("--approve") });
  await until(() => tmux("list-panes", "-a") === "", "the panes to close");
  await until(() => !box.exists("pid") || !isAlive(Number(box.read("pid"))), "the program to end");
  expect((await box.agent("list")).stdout).toBe("no agents\n");
});
