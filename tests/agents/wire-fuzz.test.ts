import { expect, test } from "bun:test";
import fc from "fast-check";
import { decodeLine, encodeLine, lineSplitter } from "../../src/core/agents/json-lines.ts";
import { fuzz, jsonOf, mistyped, mutated } from "./fuzz.ts";
import { rawClient, rig } from "./rig.ts";
import { unrulyPi } from "./unruly.ts";

test("objects come back whole from JSON lines that arrive in any pieces", () => {
  const { object } = jsonOf(["\n", "\u2028", "é😀", "\x85", "\ud800"]);
  const property = fc.property(fc.array(object), fc.integer({ min: 1, max: 9 }), (objects, size) => {
    const [bytes, read] = [Buffer.from(objects.map(encodeLine).join("")), []];
    const feed = lineSplitter((line) => read.push(decodeLine(line)), expect.unreachable);
    for (let at = 0; at < bytes.length; at += size) feed(bytes.subarray(at, at + size));
    expect(JSON.stringify(read)).toBe(JSON.stringify(objects));
  });
  fuzz(property, 300);
});

const REQUESTS = [
  { type: "prompt", id: 1, message: "Hi", delivery: "steer", wait: true, timeout_ms: 5000 },
  { type: "wait", id: 1, timeout_ms: 5, lease_token: "t", pool_token: "t" },
  { type: "answer", id: 1, dialog: "d", confirmed: true, value: "v" },
  { type: "log", id: 1, from: 0 },
];
const { value, object } = jsonOf(["type", "id", "status", "last", "reset", "lease_bind", "lease_clear", "text"]);

async function startHost(...habits) {
  const box = rig();
  const { paths } = await box.launch("a", "--no-herdr", "--pi-cmd", unrulyPi(...habits));
  return { box, client: rawClient(paths.socket) };
}

test("a host answers any line with a result or a coded error, and goes on", async () => {
  const { client } = await startHost();
  const lines = fc.oneof(
    fc.oneof(object, ...REQUESTS.map((request) => mutated(request, value))).map((each) => JSON.stringify(each)),
    mistyped(JSON.stringify(REQUESTS[0]), ["\0", '"', "\\", "[", "\r"]),
  );
  const property = fc.asyncProperty(lines, async (line) => {
    client.text = "";
    const { success, code } = await client.ask(line);
    expect(success || code).not.toBe("internal");
  });
  await fuzz(property, 150);
  expect((await client.ask({ type: "prompt", message: "still here" })).data.text).toBe("echo: still here");
});

test("a request that is nested without end is refused, and the host goes on", async () => {
  const { client } = await startHost();
  const deep = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;
  for (const field of ["id", "timeout_ms"]) {
    expect((await client.ask(`{"type":"wait","${field}":${deep}}`)).code).toBe("bad-request");
  }
  expect((await client.ask({ type: "status" })).success).toBe(true);
});

const usage = { input: 1, output: 1, cost: { total: 1 } };
const EVENTS = [
  { type: "message_end", message: { role: "assistant", content: [{ type: "text", text: "Hi" }], usage, timestamp: 1 } },
  { type: "message_end", message: { role: "assistant", stopReason: "error", errorMessage: "No" } },
  { type: "message_start", message: { role: "assistant", model: "m", timestamp: 1 } },
  { type: "compaction_end", result: { usage } },
  { type: "tool_execution_start", toolName: "bash", toolCallId: "c", args: { command: "ls" } },
  { type: "extension_ui_request", id: "d", method: "select", title: "Go?", message: "Sure?", options: ["yes"] },
];

test("no event of pi's, however odd, stops its host from answering or spoils the count of tokens", async () => {
  const { box, client } = await startHost("parrot");
  const property = fc.asyncProperty(fc.oneof(...EVENTS.map((event) => mutated(event, value))), async (event) => {
    client.text = "";
    const { data } = await client.ask({ type: "prompt", message: JSON.stringify(event), timeout_ms: 20_000 });
    expect(data?.text).toStartWith("echo: ");
    const { tokens, cost } = (await client.ask({ type: "status" })).data.status;
    for (const amount of [cost, ...Object.values(tokens)]) expect(amount).toBeGreaterThanOrEqual(0);
  });
  await fuzz(property, 100);
  expect((await box.agent("log", "a", "--readable")).code).toBe(0);
});
