import { expect, test } from "bun:test";
import fc from "fast-check";
import { fuzz, jsonOf, mistyped, mutated } from "../agents/fuzz.ts";
import { jsonLines } from "../agents/rig.ts";
import { bearer, poolRig, quick } from "./rig.ts";

test("the daemon answers any body with a result or a coded refusal, and a live lease is none the worse", async () => {
  const rig = await poolRig({ members: [quick("m1")] });
  await rig.repo.lease("workers");
  const token = rig.repo.read(".specflo/leases/m1.token").split("\n")[0];
  // The one member is taken and nothing waits, so no request starts another.
  const request = { pool: "workers", cwd: rig.base, caller_cwd: rig.base, idle_limit: 9, label: "x", egress: "open" };
  const { value } = jsonOf(["type", "status", "log", "last", "m1", "workers", "../m1", "/"]);
  const bodies = (sample) =>
    fc.oneof(
      { arbitrary: mutated(sample, value).map((each) => JSON.stringify({ ...each, wait: 0 })), weight: 4 },
      mistyped(JSON.stringify(sample), ["\0", '"', "\\", "[", "null"]),
      value.map((each) => JSON.stringify(each)),
    );
  const calls = Object.entries({
    leases: request,
    "leases/held": { tokens: [token] },
    "leases/%ff/release": { tokens: ["other"] },
    agent: { agent: "m1", token, frame: { type: "log", id: 1, from: 0 } },
    console: { slot: "m1", agent: "mine" },
  }).map(([path, sample]) => fc.tuple(fc.constant(path), bodies(sample)));
  const post = async (path, body) => {
    const response = await fetch(`${rig.url}/api/pool/${path}`, { method: "POST", headers: bearer(rig.token), body });
    const lines = jsonLines(await response.text());
    expect(lines.map((line) => (line.event ?? line).code)).not.toContain("internal");
    expect("result" in lines.at(-1) || lines.at(-1).detail.length > 0).toBe(true);
    return lines;
  };
  const relayed = (frame) => post("agent", `{"agent":"m1","token":"${token}","frame":${frame}}`);
  expect((await relayed('{"type":"status"}'))[0].event.success).toBe(true);
  await fuzz(
    fc.asyncProperty(fc.oneof(...calls), async (call) => void (await post(...call))),
    400,
  );
  await relayed(`{"type":"status","id":${"[".repeat(200_000)}${"]".repeat(200_000)}}`);
  expect((await rig.repo.call("agent", "prompt", "m1", "still here")).stdout).toBe("echo: still here\n");
});
