import { expect, test } from "bun:test";
import { heldModel, rawClient } from "../agents/rig.ts";
import { until } from "../support/sandbox.ts";
import { member, poolRig } from "./rig.ts";

test("a console is lent with its conversation cleared, cannot be stopped by its holder, and comes back running", async () => {
  const held = heldModel();
  const rig = await poolRig({
    script: held.script,
    members: [member("desk", { kind: "console", command: undefined })],
  });
  const { repo: developer, model } = rig;
  const holder = rig.checkout("holder", { secret: rig.addToken("guest") });
  const { status, paths } = await developer.ask("agent", "start", "mine", "--no-herdr");
  await developer.ask("agent", "prompt", "mine", "private matter");
  const listener = rawClient(paths.socket);
  await listener.ask({ type: "subscribe" });

  expect((await holder.call("console", "attach", "desk", "mine")).stderr).toContain("developer role");
  expect((await developer.call("console", "attach", "desk", "nobody")).stderr).toContain("No agent nobody is running");
  const waiting = holder.lease("workers");
  await rig.queued(1);
  expect(await developer.ask("console", "attach", "desk", "mine")).toMatchObject({ state: "attached" });
  const { lease, agent } = await waiting;
  expect(agent).toBe("mine");

  expect((await holder.call("agent", "last", "mine")).stdout).toBe("");
  await holder.ask("agent", "prompt", "mine", "borrowed work");
  expect(model.requests.at(-1).text).not.toContain("private matter");
  expect((await holder.call("agent", "log", "mine")).stdout).not.toContain("private matter");
  expect(listener.text).not.toContain("borrowed work");
  expect(await holder.call("agent", "stop", "mine")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("console"),
  });
  expect((await developer.call("agent", "prompt", "mine", "hi")).stderr).toContain("leased to another holder");
  expect((await developer.ask("console", "detach", "desk")).state).toBe("draining");

  await rig.restart();
  const token = holder.read(".specflo/leases/mine.token").trim();
  const cut = holder.call("agent", "prompt", "mine", "slow");
  await until(() => model.requests.length === 3);
  await holder.ask("lease", "release", lease);
  expect((await cut).stderr).toBe("Error: lease released\n");
  expect(await rawClient(paths.socket).ask({ type: "last", lease_token: token })).toMatchObject({
    code: "lease-ended",
  });
  expect((await developer.ask("agent", "status", "mine")).status).toMatchObject({
    pi_pid: status.pi_pid,
    state: "idle",
  });
  expect((await rig.status()).members).toMatchObject([{ state: "offline" }]);
});
