import { expect } from "bun:test";
import { mkdirSync, readdirSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { isAlive, TOOL_THEN_ECHO } from "../agents/rig.ts";
import { installPi, nodeForPi } from "../support/pi.ts";
import { findProgram, testWith } from "../support/programs.ts";
import { until } from "../support/sandbox.ts";
import { ACCOUNT_KEY, member, poolRig } from "./rig.ts";

/** A real OpenSSH server on loopback with scratch keys, whose sessions have a home and a pi of their own. */
async function sshMachine(rig) {
  const { machine, base } = rig;
  const [home, temp, work] = ["far-home", "far-temp", "far work's"].map((name) => join(base, name));
  for (const folder of [home, temp, work]) mkdirSync(folder);
  const { launcher } = installPi({ HOME: home, PATH: "" }, "unused", { runtime: nodeForPi() ?? process.execPath });
  for (const key of ["host", "user"]) machine.exec("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
  const probe = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
  const { port } = probe;
  probe.stop();
  const lines = (...settings) => settings.join("\n");
  machine.write(
    "sshd_config",
    lines(
      ...[
        `ListenAddress 127.0.0.1:${port}`,
        `HostKey ${base}/host`,
        `AuthorizedKeysFile ${base}/user.pub`,
        "PidFile none",
      ],
      ...[
        "StrictModes no",
        "UsePAM no",
        "PasswordAuthentication no",
        "PermitUserRC no",
        `SetEnv HOME=${home} TMPDIR=${temp} FAR_ONLY=1`,
      ],
    ),
  );
  machine.write("known_hosts", `[127.0.0.1]:${port} ${machine.read("host.pub")}`);
  machine.write(
    "ssh_config",
    lines(
      ...["Host far", "HostName 127.0.0.1", `Port ${port}`, `User ${userInfo().username}`, `IdentityFile ${base}/user`],
      ...["IdentitiesOnly yes", "BatchMode yes", `UserKnownHostsFile ${base}/known_hosts`],
    ),
  );
  // sshd wants this folder when it is run by root.
  if (process.getuid() === 0) mkdirSync("/run/sshd", { recursive: true });
  const log = join(base, "sshd.log");
  const sshd = Bun.spawn([findProgram("sshd"), "-D", "-E", log, "-f", join(base, "sshd_config")], { env: {} });
  rig.cleanUps.push(() => sshd.kill());
  await until(() => machine.exists(log) && machine.read(log).includes("Server listening"), "sshd to listen");
  const leftovers = () => readdirSync(temp).filter((name) => name.startsWith("tmp."));
  return { command: `ssh -F ${base}/ssh_config far ${launcher}`, home, work, leftovers };
}

testWith("sshd", "apt install openssh-server")(
  "a member behind ssh gets its directory, prompt, skills and key, and is cleared up on release or a dropped connection",
  async () => {
    const rig = await poolRig({ script: TOOL_THEN_ECHO });
    const far = await sshMachine(rig);
    const prompt = "Mind the 'quotes', 100% of $HOME, `ticks`, \\n and naïve\nline breaks.";
    rig.configure({
      members: [member("far", { command: far.command, cwd: far.work })],
      definition: { tools: ["read", "bash"], skills: ["juggling"] },
    });
    rig.machine.replace(join(rig.root, "pool/definitions/worker.md"), "You are the pool's worker.", () => prompt);
    rig.machine.write(
      join(rig.root, "pool/skills/juggling/SKILL.md"),
      "---\nname: juggling\ndescription: Keeps three balls up\n---\nThrow.\n",
    );
    await rig.repo.ask("serve", "pool", "reload");
    const box = rig.checkout("orchestrator", { far: true });
    const run = async (command) =>
      (await box.call("agent", "prompt", "far", `run: ${command}`)).stdout.slice("echo: ".length).trim();
    const background = async () =>
      (await run("echo $PPID; setsid sleep 300 >/dev/null 2>&1 & echo $!")).split("\n").map(Number);

    const first = await box.lease("workers");
    expect(await run('pwd; echo "$HOME [$FAR_ONLY]"')).toBe(`${far.work}\n${far.home} []`);
    const [{ text, body, headers }] = rig.model.requests;
    expect(text).toContain(prompt);
    expect(text).toContain("Keeps three balls up");
    expect(body.tools.map((tool) => tool.function.name)).toEqual(["read", "bash"]);
    expect(body.provider).toEqual({ data_collection: "deny", zdr: true });
    expect(headers.get("authorization")).toBe(`Bearer ${ACCOUNT_KEY}`);
    const token = box.read(".specflo/leases/far.token").trim();
    const argvs = rig.machine.exec("ps", "-A", "-ww", "-o", "args").stdout;
    expect(argvs.includes(`${rig.base}/ssh_config far`)).toBe(true);
    expect([ACCOUNT_KEY, token, "Mind the"].filter((secret) => argvs.includes(secret))).toEqual([]);
    const released = await background();
    expect([...released.map(isAlive), far.leftovers().length]).toEqual([true, true, 1]);
    await box.ask("lease", "release", first.lease);
    expect(far.leftovers()).toEqual([]);
    await until(() => !released.some(isAlive), "its processes to end");

    const second = await box.lease("workers", "--cwd", far.home);
    expect(await run("pwd")).toBe(far.home);
    const dropped = await background();
    const cut = box.call("agent", "prompt", "far", "run: touch started; sleep 300");
    await until(() => box.exists(join(far.home, "started")));
    process.kill((await box.ask("agent", "status", "far")).status.pi_pid, "SIGKILL");
    expect(await cut).toMatchObject({ code: 12, stderr: expect.stringContaining("has lost its pi") });
    await until(() => !dropped.some(isAlive) && far.leftovers().length === 0, "the far end to clear up");
    await box.ask("lease", "release", second.lease);
    expect((await rig.status()).leases).toEqual([]);
  },
);
