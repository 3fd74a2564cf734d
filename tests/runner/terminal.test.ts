import { expect, onTestFinished, test } from "bun:test";
import { BINARY } from "../support/environment.ts";
import { installPi } from "../support/pi.ts";
import { until } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { fileTasks, progress, runProject, shellAgent } from "./rig.ts";

function onTerminal(box, args) {
  let raw = "";
  const terminal = { cols: 120, rows: 30, data: (_, bytes) => (raw += Buffer.from(bytes).toString()) };
  const child = Bun.spawn([BINARY, ...args], { cwd: box.root, env: { ...box.env, TERM: "xterm" }, terminal });
  onTestFinished(() => child.kill());
  const sees = (pattern) => until(() => pattern.test(Bun.stripANSI(raw)), `${pattern}`);
  return { child, sees, raw: () => raw, type: (keys) => child.terminal.write(keys) };
}

test("a terminal shows what each task is doing and has cost while it works", async () => {
  const box = runProject({ tasks: fileTasks(2) });
  const model = scriptedModel(() => ({ tool: { name: "bash", args: { command: "sleep 600" } }, promptTokens: 50_000 }));
  onTestFinished(model.stop);
  installPi(box.env, model.url);
  const { child, sees, type } = onTerminal(box, ["run", "--jobs", "2"]);
  await sees(
    /T-01 +\d+s +50010 tokens +\$0\.15 +builder: bash\s+. T-02 .*\$0\.15 +builder: bash\s+This run: .*\$0\.30/,
  );
  type("\x03");
  expect(await child.exited).toBe(130);
  expect(progress(box)).toEqual(["pending", "pending"]);
});

test("--confirm asks before each task, and a title cannot drive the terminal", async () => {
  const box = runProject({
    tasks: [{ text: "Evil \x1b]0;title\x07", check: "test -f T-01" }, { check: "test -f T-02" }],
  });
  const { child, sees, type, raw } = onTerminal(box, ["run", "--confirm", ...shellAgent(box)]);
  await sees(/Build T-01/);
  type("n");
  await sees(/Build T-02/);
  type("y");
  expect(await child.exited).toBe(1);
  expect(progress(box)).toEqual(["pending", "done"]);
  expect(raw()).not.toContain("\x1b]0;");
});
