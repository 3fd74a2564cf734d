import { onTestFinished } from "bun:test";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { jsonLines } from "../agents/rig.ts";
import { unrulyPi } from "../agents/unruly.ts";
import { BINARY, cleanEnv } from "../support/environment.ts";
import { installPi } from "../support/pi.ts";
import { sandboxAt, until } from "../support/sandbox.ts";
import { scriptedModel } from "../support/scripted-model.ts";

export const ACCOUNT_KEY = "sk-test-account-key";

/** Entries of pool.yaml. `member` runs the real pi; `quick` a stand-in that echoes, and starts far sooner. */
export const member = (name, more = {}) => ({
  ...{ name, command: "pi", backing: "hosted", account: "main", model: "stub/m", egress: "no-train" },
  ...more,
});
export const quick = (name, more = {}) => member(name, { command: unrulyPi(), ...more });
export const pool = (name, members, more = {}) => ({
  ...{ name, definition: "worker", members, size: members.length, idle_default: "10m", idle_max: "1h" },
  ...more,
});
export const page = (keys, body = "You are the pool's worker.") =>
  `---\n${Bun.YAML.stringify(keys, null, 2)}\n---\n${body}\n`;

const WORKER = {
  role: "Works",
  tools: ["read", "bash", "edit", "write"],
  env: ["PI_OFFLINE", "PI_SKIP_VERSION_CHECK"],
};

/** Writes a pool's configuration under `root`. By default: the pool `workers`, of the one real member `m1`. */
export function writePool(box, root, { members = [member("m1")], pools, accounts, teams = {}, definition = {} } = {}) {
  const config = {
    accounts: accounts ?? [{ name: "main", cap: 100, key_env: "TEST_ACCOUNT_KEY" }],
    members,
    pools: pools ?? [
      pool(
        "workers",
        members.map(({ name }) => name),
      ),
    ],
  };
  box.write(join(root, "pool/pool.yaml"), Bun.YAML.stringify(config, null, 2));
  box.write(join(root, "pool/definitions/worker.md"), page({ ...WORKER, ...definition }));
  for (const [name, roles] of Object.entries(teams)) box.write(join(root, `pool/teams/${name}.md`), page({ roles }));
}

/** Starts `specflo serve` and returns once it listens. */
export async function serve(root, env, ...flags) {
  const child = Bun.spawn([BINARY, "serve", "--root", root, "--json", ...flags], {
    env,
    stdout: "pipe",
    stderr: "pipe",
  });
  const daemon = { child, log: "" };
  const logged = (async () => {
    for await (const chunk of child.stderr) daemon.log += Buffer.from(chunk);
  })();
  const { value } = await child.stdout.getReader().read();
  if (!value) throw new Error(await logged.then(() => daemon.log));
  return Object.assign(daemon, JSON.parse(Buffer.from(value).toString()));
}

/**
 * A real daemon with a pool, the real pi and a scripted model, and a checkout that has the daemon as its remote `home`.
 * Takes `writePool`'s options, and `script` and `keyInfo` for the model. `box` is a checkout to register in place of a
 * new one. Await it inside a test; it clears up after itself.
 */
export const poolRig = (options) => buildRig(onTestFinished, options);

/** The same for a concurrent test, which cannot use `onTestFinished`. Declare it with `await using`. */
export async function openPoolRig(options) {
  let close = async () => {};
  try {
    const rig = await buildRig((cleanUp) => (close = cleanUp), options);
    return Object.assign(rig, { [Symbol.asyncDispose]: close });
  } catch (error) {
    await close();
    throw error;
  }
}

async function buildRig(
  atEnd,
  { script = ({ last }) => `echo: ${last.text}`, keyInfo, box: given, env = {}, ...config } = {},
) {
  const base = realpathSync(mkdtempSync(join(tmpdir(), "specflo-")));
  const [root, home, temp] = ["daemon", "home", "temp"].map((name) => join(base, name));
  for (const folder of [root, home, temp]) mkdirSync(folder);
  const model = scriptedModel(script, { keyInfo });
  const machine = sandboxAt(base, { ...cleanEnv(home), TMPDIR: temp, SPECFLO_AGENT_START_TIMEOUT: "50" });
  const { launcher } = installPi(machine.env, model.url);
  const daemonEnv = { ...machine.env, TEST_ACCOUNT_KEY: ACCOUNT_KEY, ...env };
  writePool(machine, root, config);
  const rig = { base, root, home, temp, model, launcher, machine, cleanUps: [] };
  atEnd(async () => {
    rig.daemon?.child.kill("SIGKILL");
    const views = JSON.parse((await machine.start("agent", "list", "--json").done).stdout);
    for (const { alive, status } of views) if (alive) process.kill(status.host_pid, "SIGTERM");
    await until(() => machine.json("agent", "list").every(({ alive }) => !alive), "the hosts to stop");
    for (const cleanUp of rig.cleanUps) await cleanUp();
    model.stop();
    rmSync(base, { recursive: true, force: true, maxRetries: 3 });
  });
  const addToken = (name, ...flags) => machine.json("serve", "token", "add", name, "--root", root, ...flags).token;
  const token = addToken("developer");
  rig.daemon = await serve(root, daemonEnv, "--port", "0");
  const { url } = rig.daemon;

  const register = (box, secret = token) => {
    box.ok("remote", "add", "home", url, "--token", secret);
    const call = (...words) => box.start(...words).done;
    const json = async (...words) => {
      const { code, stdout, stderr } = await call(...words, "--json");
      if (code !== 0) throw new Error(`specflo ${words.join(" ")} exited ${code}\n${stderr}`);
      return JSON.parse(stdout);
    };
    return { ...box, call, ask: json, lease: (...words) => json("lease", "request", ...words) };
  };
  /** Another checkout. A `far` one has a home of its own, so it sees no socket of the daemon's machine. */
  const checkout = (name, { far = false, secret } = {}) => {
    mkdirSync(join(base, name));
    const box = sandboxAt(join(base, name), { ...machine.env, ...(far && { HOME: join(base, `${name}-home`) }) });
    box.ok("init");
    return register(box, secret);
  };
  const status = async () => (await (await fetch(`${url}/api/pool/status`, { headers: bearer(token) })).json()).result;
  return Object.assign(rig, {
    ...{ url, token, addToken, checkout, status },
    repo: given ? register(given) : checkout("repo"),
    configure: (next) => writePool(machine, root, next),
    audit: () => jsonLines(readFileSync(join(root, "audit.jsonl"), "utf8")),
    queued: (count) => until(async () => (await status()).queue.length === count, `${count} waiting`),
    leased: (count) => until(async () => (await status()).leases.length === count, `${count} leases`),
    /** `kill -9`, then `between`, then a new daemon at the same address. */
    async restart(between = () => {}) {
      rig.daemon.child.kill("SIGKILL");
      await rig.daemon.child.exited;
      await between();
      rig.daemon = await serve(root, daemonEnv, "--port", new URL(url).port);
    },
  });
}

export const bearer = (token) => ({ authorization: `Bearer ${token}` });
