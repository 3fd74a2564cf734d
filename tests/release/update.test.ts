import { expect, test } from "bun:test";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { isTrustedUrl } from "../../src/core/release/download.ts";
import { VERSION } from "../../src/core/version.ts";
import { copyBinaryTo, emptyHome, isTheBuiltBinary, PLATFORM, releaseFiles, serve, standIn } from "./release-server.ts";

const NEWER = "99.0.0";
const ARCHIVE = `specflo-${NEWER}-${PLATFORM}.tar.gz`;
const release = (version = NEWER) => releaseFiles({ [version]: standIn(version) });

function installed(path = ".local/bin/specflo") {
  const user = emptyHome();
  const binary = copyBinaryTo(join(user.home, path));
  const update = (url, args = [], env = {}) =>
    user.run([binary, "update", ...args], { env: { SPECFLO_RELEASE_URL: url, ...env } });
  return { ...user, binary, update };
}

async function expectRefusal(user, result, message) {
  expect(result).toMatchObject({ code: 1, stdout: "", stderr: expect.stringContaining(message) });
  expect((await user.run([user.binary, "--version"])).stdout).toBe(`specflo ${VERSION}\n`);
  expect(readdirSync(dirname(user.binary))).toEqual(["specflo"]);
}

test("update replaces the binary behind a link, through a redirect, and keeps its mode", async () => {
  const user = installed();
  const link = join(user.home, "link");
  symlinkSync(user.binary, link);
  const { mode } = statSync(user.binary);
  const files = await release();
  const { url } = await serve({ ...files, [ARCHIVE]: { redirect: "/stored" }, stored: files[ARCHIVE] });
  const { stdout } = await user.run([link, "update", "--json"], { env: { SPECFLO_RELEASE_URL: url } });
  expect(JSON.parse(stdout)).toMatchObject({ outcome: "updated", from: VERSION, to: NEWER, path: user.binary });
  expect(readFileSync(user.binary, "utf8")).toBe(standIn(NEWER));
  expect(statSync(user.binary).mode).toBe(mode);
  expect(readdirSync(dirname(user.binary))).toEqual(["specflo"]);
});

test("--check reports a newer release and downloads no archive", async () => {
  const user = installed();
  const { url, requests } = await serve(await release());
  const result = await user.update(url, ["--check"]);
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining(`specflo ${NEWER} is available`) });
  expect(requests).toEqual(["SHA256SUMS"]);
  expect(isTheBuiltBinary(user.binary)).toBe(true);
});

test("an older release is installed only when SPECFLO_VERSION names it", async () => {
  const user = installed();
  const files = Object.entries(await release("0.1.0")).flatMap(([name, bytes]) =>
    ["latest/download", "download/v0.1.0"].map((folder) => [`${folder}/${name}`, bytes]),
  );
  const { url, requests } = await serve(Object.fromEntries(files));
  expect((await user.update(`${url}/latest/download`)).stdout).toBe(`specflo ${VERSION} is up to date.\n`);
  await user.update(`${url}/latest/download`, [], { SPECFLO_VERSION: "v0.1.0" });
  expect(readFileSync(user.binary, "utf8")).toBe(standIn("0.1.0"));
  expect(requests.at(-1)).toStartWith("download/v0.1.0/");
});

test("each fault in a release leaves the old binary working", async () => {
  const user = installed();
  const good = await release();
  const swapped = (await releaseFiles({ [NEWER]: `${standIn(NEWER)}# swapped` }))[ARCHIVE];
  const junk = { [ARCHIVE]: "junk", SHA256SUMS: `${Bun.SHA256.hash("junk", "hex")}  ${ARCHIVE}\n` };
  for (const [server, message] of [
    [await serve({ ...good, [ARCHIVE]: swapped }), "does not match its checksum"],
    [await serve(good, { cut: true }), `Could not download ${ARCHIVE}`],
    [await serve({}), "answered 404"],
    [await serve(junk), "holds no specflo"],
    [await serve(await releaseFiles({ [NEWER]: "not a program" })), "does not run here"],
    [await serve(await releaseFiles({ [NEWER]: standIn("98.0.0") })), "does not run here"],
    [await serve(await releaseFiles({ [NEWER]: standIn(NEWER) }, ["other"])), `has no specflo for ${PLATFORM}`],
    [{ url: "" }, "knows of no release location"],
  ]) {
    await expectRefusal(user, await user.update(server.url), message);
  }
});

test("a read-only folder leaves the old binary working", async () => {
  const user = installed();
  const { url } = await serve(await release());
  await expectRefusal(user, await user.whileReadOnly(dirname(user.binary), () => user.update(url)), "Cannot write");
});

test.each([
  ["lib/node_modules/specflo/specflo", "npm install -g"],
  ["Cellar/specflo/1.0.0/bin/specflo", "brew upgrade specflo"],
])("the copy in %s is left to its package manager", async (path, command) => {
  const user = installed(path);
  const { url } = await serve(await release());
  await expectRefusal(user, await user.update(url), command);
  expect((await user.update(url, ["--check"])).stdout).toContain(command);
});

test("no other command asks the release server anything", async () => {
  const user = installed();
  const { url, requests } = await serve(await release());
  for (const command of ["--version", "--help", "init", "doctor"]) {
    expect((await user.run([user.binary, command], { env: { SPECFLO_RELEASE_URL: url } })).stdout).not.toBe("");
  }
  expect(requests).toEqual([]);
});

test("plain http is trusted only on this machine", () => {
  const trusted = ["https://releases.invalid", "http://localhost:1/a", "http://[::1]", "file:///srv/release"];
  const refused = ["http://releases.invalid", "http://localhost@releases.invalid", "s3://bucket", "releases"];
  expect([...trusted, ...refused].filter(isTrustedUrl)).toEqual(trusted);
});

test.each([
  ["to a file", "file:///dev/null", "redirected away from https"],
  ["to itself", "/SHA256SUMS", "answered 302"],
])("a redirect %s is refused", async (_, redirect, message) => {
  const user = installed();
  const { url } = await serve({ SHA256SUMS: { redirect } });
  await expectRefusal(user, await user.update(url), message);
});

test("after an update, what is behind the new binary is listed with its fix", async () => {
  const user = installed();
  mkdirSync(join(user.home, ".pi/agent"), { recursive: true });
  await user.run([user.binary, "skills", "install", "--harness", "pi"]);
  await user.run([user.binary, "extension", "install"]);
  const extension = join(user.home, ".pi/agent/extensions/specflo");
  const { url } = await serve(await release());
  expect(JSON.parse((await user.update(url, ["--json"])).stdout).behind).toEqual([]);

  rmSync(user.binary);
  copyBinaryTo(user.binary);
  rmSync(extension, { recursive: true });
  const { stdout } = await user.update(url);
  expect(stdout).toMatch(/^Updated .*\nextension: .*\n {2}fix: specflo extension install\n$/);
});
