import { expect, test } from "bun:test";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { finishRelease } from "../../scripts/build/release.ts";
import { BINARY, CHECKOUT } from "../support/environment.ts";
import { testWith } from "../support/programs.ts";
import { scratch } from "../support/sandbox.ts";
import { emptyHome, isTheBuiltBinary, PLATFORM, releaseFiles, serve, standIn } from "./release-server.ts";

const SCRIPT = fs.readFileSync(join(CHECKOUT, "install.sh"), "utf8");
const ARCHIVE = `specflo-2.0.0-${PLATFORM}.tar.gz`;

const install = (user, url, env = {}) => user.run(["sh"], { stdin: SCRIPT, env: { SPECFLO_RELEASE_URL: url, ...env } });
const versionAt = async (user, path = user.target) => (await user.run([path, "--version"])).stdout.trim();
const newRelease = () => releaseFiles({ "2.0.0": standIn("2.0.0") });

function writeProgram(path, content) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, content, { mode: 0o755 });
}

function homeWithOldVersion() {
  const user = emptyHome();
  writeProgram(user.target, standIn("0.9.0"));
  return user;
}

async function expectRefusal(user, result, message) {
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
  expect(await versionAt(user)).toBe("specflo 0.9.0");
  expect(fs.readdirSync(dirname(user.target))).toEqual(["specflo"]);
}

test("the real binary is installed, the PATH line works, and a second run replaces it", async () => {
  const user = emptyHome();
  const version = (await versionAt(user, BINARY)).split(" ")[1];
  const first = await install(user, (await serve(await releaseFiles({ [version]: fs.readFileSync(BINARY) }))).url);
  expect(first).toMatchObject({ code: 0, stdout: expect.stringContaining("is not on PATH") });
  expect(isTheBuiltBinary(user.target)).toBe(true);
  const advice = first.stdout.match(/export .*/)[0];
  expect((await user.run(["sh", "-c", `${advice}; specflo --version`])).stdout).toBe(`specflo ${version}\n`);

  const PATH = `${dirname(user.target)}:${user.env.PATH}`;
  const second = await install(user, (await serve(await newRelease())).url, { PATH });
  expect(second.stdout).toBe(`Installed specflo 2.0.0 at ${user.target}\nNext, in your repo: specflo setup\n`);
});

test("the newest version is installed unless SPECFLO_VERSION names another", async () => {
  const versions = ["1.10.0", "1.9.0", "2.0.0-rc.1"];
  const { url } = await serve(await releaseFiles(Object.fromEntries(versions.map((name) => [name, standIn(name)]))));
  const user = emptyHome();
  for (const [asked, got] of Object.entries({ "": "1.10.0", "v1.9.0": "1.9.0", "2.0.0-rc.1": "2.0.0-rc.1" })) {
    await install(user, url, { SPECFLO_VERSION: asked });
    expect(await versionAt(user)).toBe(`specflo ${got}`);
  }
  expect((await install(user, url, { SPECFLO_VERSION: "3.0.0" })).stderr).toContain("has no specflo 3.0.0 for");
  expect((await install(user, url, { SPECFLO_VERSION: "1/../x" })).stderr).toContain("must be a version");
});

test("a version is fetched from its own folder when releases are laid out as on GitHub", async () => {
  const files = Object.entries(await newRelease()).map(([name, bytes]) => [`releases/download/v2.0.0/${name}`, bytes]);
  const { url } = await serve(Object.fromEntries(files));
  const user = emptyHome();
  await install(user, `${url}/releases/latest/download/`, { SPECFLO_VERSION: "2.0.0" });
  expect(await versionAt(user)).toBe("specflo 2.0.0");
});

test("SPECFLO_INSTALL_DIR may hold spaces and quotes", async () => {
  const user = emptyHome();
  const folder = join(user.home, "my 'own' $bin");
  const { stdout } = await install(user, (await serve(await newRelease())).url, { SPECFLO_INSTALL_DIR: folder });
  const found = await user.run(["sh", "-c", `${stdout.match(/export .*/)[0]}; command -v specflo`]);
  expect(found.stdout).toBe(`${folder}/specflo\n`);
});

test("a specflo that comes earlier on PATH is pointed out", async () => {
  const user = emptyHome();
  const other = join(user.home, "other/specflo");
  writeProgram(other, "#!/bin/sh\n");
  const PATH = `${dirname(other)}:${dirname(user.target)}:${user.env.PATH}`;
  expect((await install(user, (await serve(await newRelease())).url, { PATH })).stdout).toContain(
    `${other} comes first`,
  );
});

test.each([
  ["Linux", "aarch64", "ldd (GNU libc)", "linux-arm64"],
  ["Linux", "x86_64", "musl libc", "linux-x64-musl"],
  ["Darwin", "arm64", "", "darwin-arm64"],
  ["MINGW64_NT-10.0", "x86_64", "", "windows-x64"],
])("%s on %s with %p asks for the %s archive", async (system, processor, libc, platform) => {
  const user = emptyHome();
  writeProgram(join(user.home, "fake/uname"), `#!/bin/sh\n[ "$1" = -s ] && echo ${system} || echo ${processor}\n`);
  writeProgram(join(user.home, "fake/ldd"), `#!/bin/sh\necho '${libc}' >&2\n`);
  const { url, requests } = await serve(await releaseFiles({ "2.0.0": standIn("2.0.0") }, [platform, "linux-x64"]));
  await install(user, url, { PATH: `${user.home}/fake:${user.env.PATH}` });
  expect(requests).toEqual(["SHA256SUMS", `specflo-2.0.0-${platform}.tar.gz`]);
});

test("a bad checksum leaves the old binary", async () => {
  const user = homeWithOldVersion();
  const swapped = (await releaseFiles({ "2.0.0": `${standIn("2.0.0")}# swapped` }))[ARCHIVE];
  const { url } = await serve({ ...(await newRelease()), [ARCHIVE]: swapped });
  await expectRefusal(user, await install(user, url), "does not match its checksum");
});

test("a cut download leaves the old binary", async () => {
  const user = homeWithOldVersion();
  const { url } = await serve(await newRelease(), { cut: true });
  await expectRefusal(user, await install(user, url), `Could not download ${ARCHIVE}`);
});

test("a binary that does not run leaves the old one", async () => {
  const user = homeWithOldVersion();
  const { url } = await serve(await releaseFiles({ "2.0.0": "#!/bin/sh\nexit 1\n" }));
  await expectRefusal(user, await install(user, url), "does not run here");
});

test("a read-only folder leaves the old binary", async () => {
  const user = homeWithOldVersion();
  const { url } = await serve(await newRelease());
  await expectRefusal(user, await user.whileReadOnly(dirname(user.target), () => install(user, url)), "Cannot write");
});

test("with no release address, or one that is not secure, nothing is fetched", async () => {
  const user = homeWithOldVersion();
  const { url, requests } = await serve(await newRelease());
  await expectRefusal(user, await install(user, ""), "Set SPECFLO_RELEASE_URL");
  await expectRefusal(user, await install(user, url.replace("//", "//localhost@")), "must be https");
  expect(requests).toEqual([]);
});

test.each([
  [".local/share/uv/tools/specflo/bin/specflo", "uv tool uninstall specflo"],
  [".local/pipx/venvs/specflo/bin/specflo", "pipx uninstall specflo"],
  [".local/lib/node_modules/specflo/dist/npm/specflo.exe", "npm uninstall -g specflo"],
  [".local/bin/specflo", "python3 -m pip uninstall specflo"],
])("the specflo in %s stays, and the error says `%s`", async (path, removal) => {
  const user = emptyHome();
  const foreign = "#!/usr/bin/python3\nfrom specflo.cli import app\n";
  writeProgram(join(user.home, path), foreign);
  fs.mkdirSync(dirname(user.target), { recursive: true });
  if (!fs.existsSync(user.target)) fs.symlinkSync(join(user.home, path), user.target);
  const result = await install(user, (await serve(await newRelease())).url);
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(removal) });
  expect(fs.readFileSync(user.target, "utf8")).toBe(foreign);
});

test("a wrapper script of the user's stays, though it names the release variable", async () => {
  const user = emptyHome();
  const wrapper = '#!/bin/sh\nSPECFLO_RELEASE_URL=file:///mirror exec /opt/specflo "$@"\n';
  writeProgram(user.target, wrapper);
  const result = await install(user, (await serve(await newRelease())).url);
  expect([result.code, fs.readFileSync(user.target, "utf8")]).toEqual([1, wrapper]);
});

test("a script that is cut off at any line does nothing", async () => {
  const user = emptyHome();
  const { url, requests } = await serve(await newRelease());
  const script = join(CHECKOUT, "install.sh");
  const loop = 'n=$(wc -l <"$1"); while [ $((n -= 1)) -gt 0 ]; do head -n $n "$1" | sh; done';
  const { stdout } = await user.run(["sh", "-c", loop, "sh", script], { env: { SPECFLO_RELEASE_URL: url } });
  expect([stdout, requests, fs.readdirSync(user.home)]).toEqual(["", [], []]);
});

test("run from a checkout, it installs what the build makes; piped into one, it builds nothing", async () => {
  const user = emptyHome();
  const checkout = scratch();
  writeProgram(join(checkout, "install.sh"), SCRIPT);
  writeProgram(join(checkout, "build.ts"), "");
  writeProgram(join(checkout, "built"), standIn("3.0.0"));
  writeProgram(join(checkout, "tools/npm"), "#!/bin/sh\nmkdir dist && cp built dist/specflo\n");
  const env = { PATH: `${checkout}/tools:${user.env.PATH}` };
  expect((await user.run(["sh"], { env, stdin: SCRIPT, cwd: checkout })).code).toBe(1);
  expect((await user.run(["sh", join(checkout, "install.sh")], { env })).code).toBe(0);
  expect(await versionAt(user)).toBe("specflo 3.0.0");
});

test("a release's own copy of the script needs no address", async () => {
  const folder = scratch();
  fs.writeFileSync(join(folder, ARCHIVE), (await newRelease())[ARCHIVE]);
  finishRelease(folder, `file://${folder}`);
  const user = emptyHome();
  await user.run(["sh", join(folder, "install.sh")]);
  expect(await versionAt(user)).toBe("specflo 2.0.0");
});

testWith("shellcheck", "apt-get install shellcheck")("the script is clean under shellcheck", () => {
  const { exitCode, stdout } = Bun.spawnSync(["shellcheck", join(CHECKOUT, "install.sh")]);
  expect([exitCode, stdout.toString()]).toEqual([0, ""]);
});
