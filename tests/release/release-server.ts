import { onTestFinished } from "bun:test";
import { spawn } from "node:child_process";
import { chmodSync, copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { hostPlatform } from "../../scripts/build/compile.ts";
import { BINARY, cleanEnv } from "../support/environment.ts";
import { scratch } from "../support/sandbox.ts";

export const PLATFORM = hostPlatform();
const NOBODY = 65534;

/** A few bytes that stand in for a release's binary: its own version, and the real binary for everything else. */
export function standIn(version) {
  return `#!/bin/sh
# install.sh knows its own binaries by a NUL byte and the words SPECFLO_RELEASE_URL
[ "$1" != --version ] || exec echo "specflo ${version}"
exec '${BINARY}' "$@"
\0`;
}

/** The files of a release, from `{ version: binary }`. */
export async function releaseFiles(binaries, platforms = [PLATFORM]) {
  const files = {};
  for (const [version, binary] of Object.entries(binaries)) {
    for (const platform of platforms) {
      const archive = new Bun.Archive({ specflo: binary }, { compress: "gzip", level: 1 });
      files[`specflo-${version}-${platform}.tar.gz`] = await archive.bytes();
    }
  }
  const lines = Object.entries(files).map(([name, bytes]) => `${Bun.SHA256.hash(bytes, "hex")}  ${name}\n`);
  return { ...files, SHA256SUMS: lines.join("") };
}

/** Serves files on loopback. With `cut`, the connection drops half-way through each archive. */
export async function serve(files, { cut = false } = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    const name = request.url.slice(1);
    requests.push(name);
    const file = files[name];
    if (file === undefined) return response.writeHead(404).end();
    if (file.redirect) return response.writeHead(302, { location: file.redirect }).end();
    const bytes = Buffer.from(file);
    response.writeHead(200, { "content-length": bytes.length });
    if (!cut || !name.endsWith(".tar.gz")) return response.end(bytes);
    response.write(bytes.subarray(0, bytes.length >> 1), () => request.socket.end());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

/** An empty home with no specflo on its PATH. */
export function emptyHome() {
  const home = scratch();
  const env = { ...cleanEnv(home), PATH: cleanEnv(home).PATH.replace(`${dirname(BINARY)}:`, "") };
  const user = {};
  return {
    home,
    env,
    target: join(home, ".local/bin/specflo"),
    async run([program, ...args], { env: extra, stdin = "", cwd = home } = {}) {
      const child = spawn(program, args, { cwd, env: { ...env, ...extra }, ...user });
      child.stdin.on("error", () => {}).end(stdin);
      const exited = new Promise((resolve, reject) => child.on("close", resolve).on("error", reject));
      const [code, stdout, stderr] = await Promise.all([exited, text(child.stdout), text(child.stderr)]);
      return { code, stdout, stderr };
    },
    /** Root may write anywhere, so under root the commands that follow run as nobody. */
    async whileReadOnly(folder, action) {
      chmodSync(home, 0o755);
      chmodSync(folder, 0o555);
      if (process.getuid() === 0) Object.assign(user, { uid: NOBODY, gid: NOBODY });
      return action().finally(() => chmodSync(folder, 0o755));
    },
  };
}

export function copyBinaryTo(path) {
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(BINARY, path);
  return path;
}

export const isTheBuiltBinary = (path) => readFileSync(path).equals(readFileSync(BINARY));
