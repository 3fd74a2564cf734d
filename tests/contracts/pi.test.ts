import { expect, onTestFinished, test } from "bun:test";
import { installPi, nodeForPi } from "../support/pi.ts";
import { scriptedModel } from "../support/scripted-model.ts";
import { BAD, GOOD, repoWith } from "./fixtures.ts";

test("in pi, the model hears of a violation with the result of its write, and the write stands", async () => {
  const script = [
    { tool: { name: "write", args: { path: "src/a.ts", content: GOOD } } },
    { tool: { name: "write", args: { path: "src/b.ts", content: BAD } } },
    "Done.",
  ];
  const model = scriptedModel((_, index) => script[index]);
  onTestFinished(model.stop);
  const box = repoWith({ "src/old.ts": BAD });
  const { launcher } = installPi(box.env, model.url, { runtime: nodeForPi() ?? undefined });
  box.ok("extension", "install");
  const pi = Bun.spawn([launcher, "-p", "Write the files"], { cwd: box.root, env: box.env, stdout: "ignore" });
  onTestFinished(() => pi.kill());
  expect(await pi.exited).toBe(0);

  const [, afterGood, afterBad] = model.requests.map(({ last }) => last.text);
  expect(afterGood).not.toContain("AUTH-001");
  expect(afterBad).toContain("src/b.ts:1:1: AUTH-001 Use the session store");
  expect(box.read("src/b.ts")).toBe(BAD);
});
