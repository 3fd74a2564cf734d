import { expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { rawClient } from "../agents/rig.ts";
import { testWith } from "../support/programs.ts";
import { sandbox } from "../support/sandbox.ts";
import { bearer, poolRig, quick, serve } from "./rig.ts";

const QUICK = { members: [quick("m1")] };

test("a request with no token, a wrong or revoked one, or too much body is refused and learns nothing", async () => {
  const rig = await poolRig(QUICK);
  const send = async (path, headers, body = "{}") => {
    const response = await fetch(rig.url + path, { method: "POST", headers, body });
    return [response.status, await response.text()];
  };
  const guest = rig.addToken("guest");
  const box = rig.checkout("guest", { secret: guest });
  const { lease } = await rig.repo.lease("workers", "--label", "private label");
  expect(await (await fetch(`${rig.url}/health`)).json()).toEqual({ status: "ok" });
  expect(await (await fetch(`${rig.url}/whoami`, { headers: bearer(guest) })).json()).toEqual({
    result: { name: "guest", role: "requester" },
  });
  expect(JSON.stringify(await box.ask("pool", "status"))).not.toMatch(new RegExp(`${lease}|private label|${rig.base}`));
  expect((await send("/api/pool/reload", bearer(guest)))[0]).toBe(403);
  expect((await send("/api/pool/leases", bearer(guest), "{"))[0]).toBe(422);
  expect((await send("/api/pool/leases", bearer(guest), "x".repeat(300_000)))[0]).toBe(413);
  expect((await send("/api/pool/leases", bearer(guest), new Blob(["x".repeat(300_000)]).stream()))[0]).toBe(413);

  const waiting = box.call("lease", "request", "workers");
  await rig.queued(1);
  rig.machine.ok("serve", "--root", rig.root, "token", "revoke", "guest");
  await rig.repo.ask("lease", "release", lease);
  expect((await waiting).stderr).toContain("does not accept this token");
  await rig.leased(0);
  const refusal = await send("/api/pool/leases", {});
  expect(refusal[0]).toBe(401);
  for (const secret of ["wrong", guest]) {
    for (const path of ["/api/pool/leases", "/nothing"]) expect(await send(path, bearer(secret))).toEqual(refusal);
  }
  expect(rig.machine.json("serve", "token", "list", "--root", rig.root).tokens).toMatchObject([
    { name: "developer", role: "developer" },
  ]);
  for (const file of readdirSync(rig.root).filter((name) => /^(state|audit)/.test(name))) {
    expect(readFileSync(join(rig.root, file), "latin1")).not.toContain(rig.token);
    expect(statSync(join(rig.root, file)).mode & 0o077).toBe(0);
  }
});

test("a leased member's socket gives a stranger nothing, and cannot be bound again", async () => {
  const rig = await poolRig(QUICK);
  await rig.repo.lease("workers");
  const stranger = rawClient((await rig.repo.ask("agent", "status", "m1")).paths.socket);
  const keys = { token_hash: "0".repeat(64), pool_hash: "0".repeat(64), pool_token: "guess" };
  for (const type of ["subscribe", "last", "log", "stop", "lease_bind", "lease_clear"]) {
    expect(await stranger.ask({ type, ...keys })).toMatchObject({ success: false, code: "leased" });
  }
  await rig.repo.ask("agent", "prompt", "m1", "secret");
  expect(stranger.text).not.toContain("secret");
});

test("two remotes may lend members of one name, and each token goes only to its issuer", async () => {
  const [home, work] = [await poolRig(QUICK), await poolRig(QUICK)];
  const box = home.checkout("both", { far: true });
  box.ok("remote", "add", "work", work.url, "--token", "-", { stdin: `${work.token}\r\n` });
  expect((await box.call("lease", "request", "workers")).stderr).toContain("--remote with one of: home, work");
  await box.lease("workers", "--remote", "home");
  const { agent, lease } = await box.lease("workers", "--remote", "work");
  expect(agent).toBe("m1@work");
  await box.ask("agent", "prompt", agent, "at work");
  expect((await box.call("agent", "last", "m1")).stdout).toBe("");
  expect((await box.ask("lease", "list")).map((one) => one.agent)).toEqual(["m1", "m1@work"]);

  const seen = [];
  const other = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    fetch: async (request) => Response.json(seen.push(await request.text())),
  });
  home.cleanUps.push(() => other.stop(true));
  box.ok("remote", "add", "third", other.url.href, "--token", "another");
  const env = { SPECFLO_LEASE_TOKEN: box.read(".specflo/leases/m1.token").trim() };
  expect((await box.call("agent", "last", "m1@third", { env })).stderr).toContain("leased to another holder");
  box.ok("remote", "remove", "third");
  box.ok("remote", "add", "work", other.url.href, "--token", "another");
  expect((await box.call("agent", "last", agent)).stderr).toContain("no longer names");
  expect((await box.call("lease", "release", lease)).code).toBe(1);
  expect((await box.call("lease", "list", "--remote", "work")).stderr).toContain("is no specflo daemon");
  expect(seen).toEqual(['{"tokens":[]}']);
  expect(box.run("remote", "remove", "work").stderr).toContain(lease);
  box.ok("remote", "remove", "work", "--force");
  expect(box.json("remote", "list").remotes).toEqual([{ name: "home", url: home.url }]);
});

test("a lease is not lost when its remote's name is lent to a daemon that has a member of the same name", async () => {
  const [first, second] = [await poolRig(QUICK), await poolRig(QUICK)];
  const box = first.checkout("roving", { far: true });
  const pointAt = ({ url, token }) => box.ok("remote", "add", "home", url, "--token", token);
  const { lease } = await box.lease("workers");
  pointAt(second);
  expect((await box.lease("workers")).agent).toBe("m1");
  pointAt(first);
  expect(await box.ask("lease", "list")).toMatchObject([{ lease, agent: "m1@home" }]);
  expect((await box.ask("lease", "release", lease)).state).toBe("released");
});

test("a remote is kept owner-only and out of git, and local mode refuses the lease verbs", () => {
  const box = sandbox({ git: true });
  for (const words of [["request", "p"], ["release", "lease-1"], ["list"]]) {
    expect(box.run("lease", ...words)).toMatchObject({ code: 1, stderr: expect.stringContaining("has no daemon") });
  }
  const add = (name, url, token = "t") => box.run("remote", "add", name, url, "--token", token).code;
  const bad = [
    ["../x", "https://h.invalid"],
    ["x", "ftp://h.invalid"],
    ["x", "http://h.invalid"],
    ["x", "https://u:p@h.invalid"],
    ["x", "https://h.invalid", "a\nb"],
  ];
  expect(bad.map((words) => add(...words))).toEqual(bad.map(() => 1));
  expect(add("x", "https://h.invalid/", "the-secret")).toBe(0);
  expect(statSync(box.path(".specflo/remotes/x.json")).mode & 0o777).toBe(0o600);
  expect(box.git("status", "--porcelain")).toBe("");
  expect(box.ok("remote", "list")).toBe("x  https://h.invalid\n");
  box.exec("chmod", "644", ".specflo/remotes/x.json");
  expect(box.run("doctor").stdout).toContain("other users can read the token of x");
});

testWith("openssl", "apt install openssl")(
  "TLS is required off loopback, and a remote trusts only the certificate given",
  async () => {
    const rig = await poolRig(QUICK);
    const { repo } = rig;
    expect(repo.run("serve", "--root", rig.root, "--bind", "192.0.2.1").stderr).toContain("--behind-proxy");
    expect(repo.run("serve", "--root", rig.root, "--port", "0").stderr).toContain("already");
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem";
    repo.exec("openssl", ...request.split(" "), "-subj", "/CN=pool", "-addext", "subjectAltName=IP:127.0.0.1");
    rig.daemon.child.kill();
    expect(await rig.daemon.child.exited).toBe(0);
    const tls = ["--tls-cert", repo.path("cert.pem"), "--tls-key", repo.path("key.pem")];
    rig.daemon = await serve(rig.root, rig.machine.env, "--port", "0", ...tls);
    expect(rig.daemon.url).toStartWith("https://127.0.0.1");
    repo.ok("remote", "add", "home", rig.daemon.url, "--token", rig.token);
    expect((await repo.call("pool", "status")).stderr).toContain("certificate");
    repo.ok("remote", "add", "home", rig.daemon.url, "--token", rig.token, "--ca", "cert.pem");
    expect((await repo.ask("pool", "status")).pools).toMatchObject([{ name: "workers" }]);
  },
);
