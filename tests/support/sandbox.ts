import { onTestFinished } from "bun:test";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { BINARY, cleanEnv } from "./environment.ts";

/** A folder that goes away when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "specflo-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** A repo and a home of their own, and the compiled binary to drive in them. Call it inside a test. */
export function sandbox({ files = {}, git = false, init = true, env = {} } = {}) {
  const base = scratch();
  const [root, home] = [join(base, "repo"), join(base, "home")];
  for (const folder of [root, home]) mkdirSync(folder);
  const box = sandboxAt(root, { ...cleanEnv(home), ...env });
  for (const [path, text] of Object.entries(files)) box.write(path, text);
  if (init) box.ok("init");
  if (git) {
    box.git("init", "-q", "-b", "main");
    box.commit("Start");
  }
  return { ...box, base, home };
}

/** The same verbs in another folder, such as a worktree. Each takes words, and optionally `{ cwd, env, stdin }` last. */
export function sandboxAt(root, env) {
  const split = (words) => (typeof words.at(-1) === "object" ? [words.slice(0, -1), words.at(-1)] : [words, {}]);
  const spawnOptions = (options) => ({
    cwd: resolve(root, options.cwd ?? "."),
    env: { ...env, ...options.env },
    stdin: options.stdin === undefined ? "ignore" : Buffer.from(options.stdin),
    stdout: "pipe",
    stderr: "pipe",
  });
  const exec = (...words) => {
    const [argv, options] = split(words);
    const { exitCode, stdout, stderr } = Bun.spawnSync(argv, { ...spawnOptions(options), timeout: 55_000 });
    return { code: exitCode, stdout: stdout.toString(), stderr: stderr.toString() };
  };
  const succeed = (...words) => {
    const { code, stdout, stderr } = exec(...words);
    if (code !== 0) throw new Error(`${split(words)[0].join(" ")} exited ${code}\n${stdout}${stderr}`);
    return stdout;
  };
  const box = {
    root,
    env,
    exec,
    path: (path) => resolve(root, path),
    read: (path) => readFileSync(box.path(path), "utf8"),
    exists: (path) => existsSync(box.path(path)),
    write(path, content) {
      mkdirSync(dirname(box.path(path)), { recursive: true });
      writeFileSync(box.path(path), content);
    },
    /** Edits a file as a person would, and fails if there was nothing to replace. */
    replace(path, from, to) {
      const before = box.read(path);
      const after = before.replace(from, to);
      if (after === before) throw new Error(`${path} has no ${from}`);
      box.write(path, after);
    },
    run: (...words) => exec(BINARY, ...words),
    /** The stdout of a command that must succeed. */
    ok: (...words) => succeed(BINARY, ...words),
    /** The `--json` answer, whatever the exit code. */
    json(...words) {
      const [argv, options] = split(words);
      const { stdout, stderr } = box.run(...argv, "--json", options);
      if (stdout === "") throw new Error(`specflo ${argv.join(" ")} printed no JSON\n${stderr}`);
      return JSON.parse(stdout);
    },
    /** Starts a command without blocking this process, which may be serving it. */
    start(...words) {
      const [argv, options] = split(words);
      const child = Bun.spawn([BINARY, ...argv], spawnOptions(options));
      const done = Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
      return { child, done: done.then(([code, stdout, stderr]) => ({ code, stdout, stderr })) };
    },
    git: (...words) => succeed("git", ...words).trimEnd(),
    commit(message) {
      box.git("add", "-A");
      box.git("commit", "-q", "--allow-empty", "-m", message);
    },
  };
  return box;
}

/** Waits for something that another process does. */
export async function until(condition, what = "the condition", limitMs = 30_000) {
  for (const deadline = Date.now() + limitMs; Date.now() < deadline; await Bun.sleep(10)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}
