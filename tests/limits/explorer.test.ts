import { expect, onTestFinished, test } from "bun:test";
import { LEDGER, project } from "../support/projects.ts";
import { sandbox, until } from "../support/sandbox.ts";
import { serve } from "../web/rig.ts";
import { MIB } from "./sized.ts";

/** Sends these requests as a page would, and gives the first message of this type. */
async function received(url, type, ...requests) {
  const socket = new WebSocket(`${url.replace("http", "ws")}socket`, { headers: { origin: new URL(url).origin } });
  onTestFinished(() => socket.close());
  const messages = [];
  socket.onmessage = ({ data }) => messages.push(JSON.parse(data));
  socket.onopen = () => {
    for (const request of requests) socket.send(JSON.stringify(request));
  };
  return until(() => messages.find((message) => message.type === type), type);
}

test("a transcript is the last 500 entries of the log's last 4 MiB", async () => {
  const box = sandbox();
  const url = await serve(box);
  const shown = async (count, bytesEach) => {
    const line = (_, index) => `${JSON.stringify({ type: "host_error", error: `${index}` }).padEnd(bytesEach - 1)}\n`;
    box.write(`${box.home}/.specflo/agents/a/events.jsonl`, Array.from({ length: count }, line).join(""));
    const { lines } = await received(url, "transcript", { type: "follow", name: "a" });
    return [lines.length, lines[0].text];
  };
  expect(await shown(500, 100)).toEqual([500, "0"]);
  expect(await shown(501, 100)).toEqual([500, "1"]);
  expect(await shown(4, MIB)).toEqual([4, "0"]);
  expect(await shown(4, MIB + 1)).toEqual([3, "1"]);
});

test("a timeline is the newest 2,000 events", async () => {
  const box = project();
  const event = JSON.parse(box.read(LEDGER).split("\n")[0]);
  const line = (_, index) => JSON.stringify({ ...event, key: `#${index}#`, at: new Date(index * 1000) });
  box.write(LEDGER, `${Array.from({ length: 2001 }, line).join("\n")}\n`);
  const sent = JSON.stringify(await received(await serve(box), "parts"));
  expect(["#0#", "#1#", "#2000#"].map((key) => sent.includes(key))).toEqual([false, true, true]);
});
