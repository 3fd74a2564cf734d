import { expect, test } from "bun:test";
import { chmodSync, renameSync } from "node:fs";
import { BAD, repoWith } from "../contracts/fixtures.ts";
import { BINARY } from "../support/environment.ts";
import { sandbox } from "../support/sandbox.ts";
import { bash, executing, startPi } from "./pi-session.ts";

const write = (path, content) => ({ tool: { name: "write", args: { path, content } } });

/** A pi whose extension has each specflo command that it runs noted. `calls` gives those since it was last asked. */
async function watchedPi(box, replies) {
  const [script, log] = [`${box.base}/noting`, `${box.base}/calls`];
  box.write(script, `#!/bin/sh\necho "$*" >> '${log}'\nexec '${BINARY}' "$@"\n`);
  box.write(log, "");
  chmodSync(script, 0o755);
  const calls = () => {
    const lines = box.read(log).split("\n").filter(Boolean);
    box.write(log, "");
    return lines;
  };
  return { ...(await startPi(box, replies, { env: { SPECFLO_BIN: script } })), calls };
}

test("turns and edits that leave the project alone start no specflo, and any change to the plan is seen", async () => {
  const box = executing(2);
  const byHand = "sed -i.old 's/Progress: pending/Progress: done   /' docs/projects/order-export/plan.md";
  const pi = await watchedPi(box, ["Hi.", bash("true"), write("a.ts", "1"), "Done.", bash(byHand)]);
  await pi.prompt("Hello");
  pi.calls();
  await pi.prompt("Work");
  expect([pi.calls(), box.read("a.ts")]).toEqual([[], "1"]);
  await pi.prompt("Edit the plan");
  expect([pi.calls(), pi.segment()]).toEqual([["status --json"], "specflo: order-export · execute 2/2"]);
});

test("an auto run that begins and is switched off in a terminal is seen", async () => {
  const box = executing(1);
  const pi = await startPi(box, []);
  await pi.prompt("Hello");
  box.ok("auto");
  await pi.prompt("Work");
  expect(pi.segment()).toEndWith("· auto");
  box.ok("auto", "--off");
  await pi.prompt("Rest");
  expect(pi.segment()).toEndWith("0/1");
});

test("outside a specflo root nothing is started, until one is made", async () => {
  const pi = await watchedPi(sandbox({ init: false }), [
    write("a.ts", "1"),
    "Done.",
    bash("specflo init; specflo new Late"),
  ]);
  await pi.prompt("Work");
  expect(pi.calls()).toEqual([]);
  await pi.prompt("Begin a project");
  expect(pi.segment()).toBe("specflo: late · brainstorm");
});

test("an edit is held to contracts in a folder that the config names", async () => {
  const box = repoWith({});
  box.write(".specflo/config.yaml", "Contracts-Dir: rules\n");
  renameSync(box.path("docs/contracts"), box.path("rules"));
  const pi = await startPi(box, [write("src/b.ts", BAD)]);
  await pi.prompt("Write it");
  expect(pi.requests[1].last.text).toContain("AUTH-001");
});
