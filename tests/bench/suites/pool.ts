import { existsSync, readFileSync } from "node:fs";
import { connectSocket } from "../../../src/core/agents/connection.ts";
import { bearer, quick, serve, writePool } from "../../pool/rig.ts";
import { installPi } from "../../support/pi.ts";
import { sandboxAt, until } from "../../support/sandbox.ts";
import { scriptedModel } from "../../support/scripted-model.ts";
import { median } from "../measure.ts";

const [MEMBERS, WAITERS, HANDOVERS] = [20, 200, 21];

// The members are stand-ins, since the daemon's part is the same for any pi and their own start is not counted.
export default async function pool(bench) {
  const model = scriptedModel(() => "done");
  const env = {
    ...bench.env,
    HOME: bench.folder("pool-home"),
    TEST_ACCOUNT_KEY: "key",
    SPECFLO_AGENT_START_TIMEOUT: "60",
  };
  installPi(env, model.url);
  const [root, box] = [bench.folder("pool-root"), sandboxAt(bench.folder("pool-repo"), env)];
  writePool(box, root, { members: Array.from({ length: MEMBERS }, (_, index) => quick(`m${index}`)) });
  const { token } = box.json("serve", "token", "add", "bench", "--root", root);
  const daemon = await serve(root, env, "--port", "0");
  const leave = new AbortController();
  const call = async (operation, body, signal) => {
    const request = { method: body ? "POST" : "GET", headers: bearer(token), body: JSON.stringify(body), signal };
    const lines = await (await fetch(`${daemon.url}/api/pool/${operation}`, request)).text();
    return JSON.parse(lines.trim().split("\n").at(-1)).result;
  };
  const granted = [];
  const ask = () =>
    call(
      "leases",
      { pool: "workers", caller_cwd: box.root, label: "bench", wait: 600, egress: "open" },
      leave.signal,
    ).then(
      (grant) => grant && granted.push(grant.members[0]),
      () => {},
    );
  try {
    box.ok("init");
    box.ok("remote", "add", "home", daemon.url, "--token", token);
    for (let count = 1; count < MEMBERS; count++) await box.start("lease", "request", "workers").done;
    await ask();
    for (let count = 0; count < WAITERS; count++) void ask();
    await until(async () => (await call("status")).queue.length === WAITERS, "the queue to fill");
    const scene = `${WAITERS} waiting`;
    bench.time(`lease list, ${MEMBERS - 1} held, ${scene}`, ["lease", "list"], { cwd: box.root, env, must: 6 });
    const time = (command, before) =>
      bench.time(command.replace(/ (--|spare).*/, ""), command.split(" "), { cwd: box.root, env, runs: 9, before });
    for (const read of ["pool status", "remote list", `serve pool status --root ${root}`]) time(read);
    time(`serve pool reload --root ${root}`);
    time(`serve token list --root ${root}`);
    for (const [add, remove] of [
      [`serve token add spare --root ${root}`, `serve token revoke spare --root ${root}`],
      [`remote add spare ${daemon.url} --token ${token}`, "remote remove spare"],
    ]) {
      time(add, () => box.run(...remove.split(" ")));
      time(remove, () => box.run(...add.split(" ")));
    }

    const { socket } = box.json("agent", "list").find(({ name }) => name === granted[0].agent).paths;
    const [fromFree, fromRelease] = [[], []];
    for (let round = 0; round < HANDOVERS; round++) {
      const { lease, token: held } = granted[round];
      // The slot is free once the former host has exited, which is when it hangs up.
      const freed = (await connectSocket(socket)).closed.then(() => Date.now());
      const released = Date.now();
      await call(`leases/${lease}/release`, { tokens: [held] });
      const next = await until(() => granted[round + 1], "the next grant");
      const acquired = Date.parse((await call("leases/held", { tokens: [next.token] }))[0].acquired);
      fromFree.push(Math.max(0, acquired - (await freed)));
      fromRelease.push(acquired - released);
      void ask();
    }
    bench.row(
      `freed slot to next waiter, ${scene}`,
      median(fromFree),
      "",
      `must 20 ms${median(fromFree) > 20 ? "  OVER" : ""}`,
    );
    bench.row("the same from the release, with the member's stop", median(fromRelease), "");

    const status = `/proc/${daemon.pid}/status`;
    if (!existsSync(status)) return;
    const megabytes = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(status, "utf8"))[1]) / 1024;
    const started = performance.now();
    await call("status");
    const note = `${megabytes.toFixed(0).padStart(4)} MB  must 100 MB${megabytes > 100 ? "  OVER" : ""}`;
    bench.row("one status call, and the daemon's peak memory", performance.now() - started, "", note);
  } finally {
    daemon.child.kill();
    leave.abort();
    for (const { alive, status } of box.json("agent", "list")) if (alive) process.kill(status.host_pid);
    await until(() => box.json("agent", "list").every(({ alive }) => !alive), "the hosts to stop");
    model.stop();
  }
}
