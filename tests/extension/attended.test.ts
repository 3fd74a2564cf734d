import { expect, test } from "bun:test";
import { chmodSync, mkdirSync } from "node:fs";
import { BINARY } from "../support/environment.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { ARMED, bash, conversation, executing, finish, startPi } from "./pi-session.ts";

test("a cold start sends the reseed with the first prompt only, and again after a new session", async () => {
  const box = executing(2);
  mkdirSync(`${box.home}/.pi`);
  box.ok("skills", "install");
  const reseed = box.ok("hook", "reseed").trim();
  const pi = await startPi(box);
  expect(pi.segment()).toBe("specflo: order-export · execute 0/2");
  await pi.prompt("Hello");
  await pi.prompt("Again");
  expect(conversation(pi.requests[1])).toEqual(["Hello", reseed, "Done.", "Again"]);
  expect(pi.requests[0].messages[0].text).toContain("specflo-shelve/SKILL.md");
  expect(pi.requests[0].body.tools.map((tool) => tool.function.name)).toEqual(["read", "bash", "edit", "write"]);
  await pi.call("new_session");
  await pi.prompt("Afresh");
  expect(conversation(pi.requests[2])).toEqual(["Afresh", reseed]);
});

test("with no project nothing is injected, and /specflo-continue clears nothing", async () => {
  const pi = await startPi(sandbox());
  await pi.prompt("Hello");
  const session = await pi.sessionId();
  await pi.prompt("/specflo-continue", 0);
  await until(() => pi.notices().length > 0, "the notice");
  expect([conversation(pi.requests[0]), pi.segment(), await pi.sessionId()]).toEqual([["Hello"], undefined, session]);
  expect(pi.notices()).toEqual([expect.stringContaining("no project")]);
});

test("only an armed seam brings a notice, and only /specflo-continue clears", async () => {
  const box = executing(3);
  const pi = await startPi(box, [
    bash(finish("T-01")),
    bash("specflo task start T-02", ARMED),
    bash("specflo task done T-02", ARMED),
    bash("true", ARMED),
  ]);
  const session = await pi.sessionId();
  await pi.prompt("Build it");
  expect(pi.notices()).toEqual([expect.stringMatching(/\(2 of 3\).* 50%.*\/specflo-continue /)]);
  expect([pi.requests.length, await pi.sessionId()]).toEqual([5, session]);
  expect(pi.segment()).toBe("specflo: order-export · execute 2/3");

  await pi.prompt("/specflo-continue");
  const payload = box.ok("hook", "reseed", "--continue").trim();
  expect(payload).toContain("Slice 3");
  await pi.prompt("And then?");
  expect(conversation(pi.requests[5])).toEqual([payload]);
  expect(conversation(pi.requests[6])).toEqual([payload, "Done.", "And then?"]);
});

test("an advance is a seam and a reopen is not, at the threshold that the config sets", async () => {
  const box = executing(1, { context_threshold_percent: 5 });
  const pi = await startPi(box, [bash("specflo reopen", 6000), bash("specflo advance", 6000)]);
  await pi.prompt("Go back, then on");
  expect(pi.notices()).toEqual([expect.stringContaining("execute phase has begun")]);
});

test("a user copy and a project copy act as one, across a new session too", async () => {
  const box = executing(1);
  const pi = await startPi(box, [], { scopes: ["user", "project"], args: ["--approve"] });
  const commands = async () => (await pi.call("get_commands")).commands.map(({ name }) => name);
  for (const prompt of ["Hello", "/specflo-continue"]) {
    await pi.prompt(prompt);
    expect((await commands()).filter((name) => name.includes("specflo-continue"))).toEqual(["specflo-continue"]);
  }
  expect(pi.requests.map((request) => conversation(request).length)).toEqual([2, 1]);
});

test("without the binary pi works on, and says what is missing", async () => {
  const pi = await startPi(executing(1), [bash("true", ARMED)], { env: { SPECFLO_BIN: "/nowhere/specflo" } });
  await pi.prompt("Hello");
  expect(pi.notices()).toEqual([expect.stringContaining("/nowhere/specflo")]);
  const session = await pi.sessionId();
  await pi.prompt("/specflo-continue auto", 0);
  await until(() => pi.notices().length === 2, "the second notice");
  expect([conversation(pi.requests[0]), await pi.sessionId(), pi.errors()]).toEqual([["Hello"], session, []]);
});

test("a session replaced while the extension waits for specflo raises no error", async () => {
  const box = executing(1);
  const wait = "touch waiting; until [ -e go ]; do sleep 0.02; done; rm waiting";
  box.write("slow", `#!/bin/sh\nif [ "$3" = --continue ]; then ${wait}; fi\nexec '${BINARY}' "$@"\n`);
  chmodSync(box.path("slow"), 0o755);
  const pi = await startPi(box, [], { env: { SPECFLO_BIN: box.path("slow") } });
  const command = pi.prompt("/specflo-continue", 0);
  await until(() => box.exists("waiting"), "the slow call");
  await pi.call("new_session");
  box.write("go", "");
  await command;
  await pi.prompt("Hello");
  expect([pi.errors(), pi.requests.length, conversation(pi.requests[0])[0]]).toEqual([[], 1, "Hello"]);
});

test("a pi that was given a role is left to its brief", async () => {
  const pi = await startPi(executing(1), [], { env: { SPECFLO_ROLE: "builder" } });
  await pi.prompt("Build T-01");
  expect(conversation(pi.requests[0])).toEqual(["Build T-01"]);
});

test("a config that specflo cannot read is named as the cause", async () => {
  const box = executing(1);
  box.write(".specflo/config.yaml", "a: [\n");
  const pi = await startPi(box);
  await until(() => pi.notices().length > 0, "the notice");
  expect(pi.notices()).toEqual([expect.stringMatching(/config\.yaml:\d+: invalid YAML/)]);
});
