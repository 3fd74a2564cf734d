import { expect, onTestFinished, test } from "bun:test";
import { chmodSync } from "node:fs";
import { hashToken, markBound } from "../../src/core/agents/lease-files.ts";
import { agentPaths } from "../../src/core/agents/paths.ts";
import { patched } from "../../src/web/patch.ts";
import { project } from "../support/projects.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { serve } from "./rig.ts";
import { startExplorer } from "./server.ts";

const statusOf = async (url, options) => (await fetch(url, { redirect: "manual", ...options })).status;

/** Resolves to the socket and what it receives, or to null if it is refused. */
function socketTo(url, headers) {
  const socket = new WebSocket(`${url.replace("http", "ws")}socket`, { headers });
  const messages = [];
  onTestFinished(() => socket.close());
  socket.onmessage = ({ data }) => messages.push(JSON.parse(data));
  return new Promise((resolve) => {
    socket.onopen = () => resolve({ socket, messages });
    socket.onclose = () => resolve(null);
  });
}

test("the page is served on loopback, only behind its secret, and no file is served by path", async () => {
  const box = project();
  const [url, other] = [await serve(box), await serve(box)];
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\/$/);
  const { origin } = new URL(url);
  const response = await fetch(url);
  expect(response.headers.get("content-security-policy")).toMatch(
    /^default-src 'none'; script-src 'sha256-[^ ]+';.*frame-ancestors 'none'$/,
  );
  for (const path of ["/", new URL(other).pathname, "/docs/projects/demo/plan.md"])
    expect(await statusOf(origin + path)).toBe(403);
  for (const path of ["docs/projects/demo/plan.md", "..%2f.specflo%2fconfig.yaml"])
    expect(await statusOf(url + path)).toBe(404);
  expect(await statusOf(url, { method: "POST" })).toBe(405);
});

test("another host name or origin is refused even with the secret", async () => {
  const url = await serve(project());
  const { origin, port } = new URL(url);
  expect(await statusOf(url, { headers: { host: `localhost:${port}` } })).toBe(200);
  expect(await statusOf(url, { headers: { host: `localhost.example:${port}` } })).toBe(403);
  expect(await statusOf(url, { headers: { origin: "http://site.example" } })).toBe(403);
  for (const headers of [{}, { origin: "null" }, { origin: "http://127.0.0.1:1" }])
    expect(await socketTo(url, headers)).toBeNull();
  expect(await socketTo(`${origin}/wrong/`, { origin })).toBeNull();
  const { messages } = await socketTo(url, { origin });
  expect((await until(() => messages[0])).keys).toContain("project/demo");
});

test("a change sends only the entries and events that differ, and they add up to what a new page gets", async () => {
  const box = project({ tasks: [{}, {}, {}] });
  const url = await serve(box, "-w");
  const join = async () => {
    const { messages } = await socketTo(url, { origin: new URL(url).origin });
    const patches = () => messages.flatMap(({ changed }) => changed?.["project/demo"] ?? []);
    await until(() => patches().length > 0);
    return patches;
  };
  const patches = await join();
  box.ok("task", "start", "T-02");
  const [whole] = (await join())();
  await until(() => Bun.deepEquals(patches().reduce(patched, null), whole), "the patches to add up");
  const [, ...later] = patches();
  const sent = (list) => later.flatMap((patch) => patch[list].filter((item) => typeof item !== "number"));
  expect(sent("entries").map(({ id, state }) => [id, state])).toEqual([["T-02", "in_progress"]]);
  expect(sent("events").map(({ ids }) => ids)).toEqual([["T-02"]]);
});

test("without --control the socket refuses a prompt, and a bad message ends nothing", async () => {
  const url = await serve(sandbox());
  const { socket, messages } = await socketTo(url, { origin: new URL(url).origin });
  socket.send("{");
  socket.send(JSON.stringify({ type: "prompt", name: "builder", message: "Go", delivery: "steer" }));
  socket.send(JSON.stringify({ type: "follow", name: "../elsewhere" }));
  const outcomes = () => messages.filter(({ type }) => type === "outcome").map(({ ok, text }) => `${ok} ${text}`);
  await until(() => outcomes().length === 3);
  expect(outcomes()).toEqual(
    [/^false That is not/, /^false .*--control/, /^false .*letters, digits/].map((text) => expect.stringMatching(text)),
  );
});

test("the transcript of an agent under a lease is not sent", async () => {
  const box = sandbox();
  const paths = agentPaths("member", `${box.home}/.specflo/agents`);
  box.write(paths.events, `${JSON.stringify({ type: "host_error", error: "another holder's work", ts: "" })}\n`);
  const url = await serve(box);
  const { socket, messages } = await socketTo(url, { origin: new URL(url).origin });
  const answer = () => {
    messages.length = 0;
    socket.send(JSON.stringify({ type: "follow", name: "member" }));
    return until(() => messages.find(({ type }) => type === "transcript" || type === "outcome"));
  };
  expect((await answer()).lines[0].text).toBe("another holder's work");
  markBound(paths, hashToken("token"));
  expect(await answer()).toMatchObject({ ok: false, text: expect.stringContaining("under a lease") });
});

test("the browser is handed an address that works once, and never the secret", async () => {
  const box = sandbox();
  for (const opener of ["xdg-open", "open"]) {
    box.write(`bin/${opener}`, '#!/bin/sh\nprintf %s "$1" > opening && mv opening opened\n');
    chmodSync(box.path(`bin/${opener}`), 0o755);
  }
  const { url, stop } = await startExplorer({
    ...box,
    env: { ...box.env, PATH: `${box.path("bin")}:${box.env.PATH}` },
  });
  onTestFinished(stop);
  await until(() => box.exists("opened"));
  const ticket = box.read("opened");
  expect(ticket).not.toContain(new URL(url).pathname);
  expect((await fetch(ticket)).url).toBe(url);
  expect(await statusOf(ticket)).toBe(403);
});

test("a port in use, a bad port and flags that do not go together get clear errors", async () => {
  const box = sandbox({ files: { "notes.md": "Mine" } });
  const { port } = new URL(await serve(box));
  const failure = (code, text) => ({ code, stdout: "", stderr: expect.stringContaining(text) });
  expect(box.run("show", "--no-open", "--port", port)).toEqual(failure(1, `Cannot listen on port ${port}`));
  expect(box.run("show", "--port", "70000")).toEqual(failure(2, "--port"));
  expect(box.run("show", "--out", "a.html", "--control")).toEqual(failure(2, "--out"));
  expect(box.run("show", "--out", "notes.md")).toEqual(failure(1, "notes.md exists"));
  expect(box.read("notes.md")).toBe("Mine");
});

test("showing a repo writes nothing in it and runs no check", async () => {
  const box = project({ git: true, tasks: [{ check: "touch ran" }] });
  box.ok("contract", "init");
  box.commit("Plan");
  const changes = () => box.git("status", "--porcelain", "--ignored", "--untracked-files=all");
  const before = changes();
  const url = await serve(box, "-w");
  const { messages } = await socketTo(url, { origin: new URL(url).origin });
  await until(() => messages.some(({ changed }) => changed?.contracts?.groups.length > 0));
  expect(changes()).toBe(before);
});
