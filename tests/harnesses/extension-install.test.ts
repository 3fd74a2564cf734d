import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { chmodSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { backups, machine, snapshot } from "./machine.ts";

const FOLDER = ".pi/agent/extensions/specflo";
const outcome = (box, ...args) => box.json("extension", ...args).steps[0].outcome;

test("install copies three files, then reports them current, and uninstall removes them", () => {
  const box = machine([".pi"], { init: false });
  expect(outcome(box, "install")).toBe("installed");
  const files = [".specflo-extension.json", "index.js", "package.json"];
  expect(Object.keys(snapshot(box.home))).toEqual(files.map((file) => `${FOLDER}/${file}`));
  expect(outcome(box, "install")).toBe("current");
  expect(outcome(box, "uninstall")).toBe("removed");
  expect(readdirSync(box.at(".pi/agent/extensions"))).toEqual([]);
});

test("the project scope and PI_CODING_AGENT_DIR choose the folder, and without pi nothing is written", () => {
  const box = machine(["moved"], { init: false });
  expect(box.run("extension", "install")).toMatchObject({ code: 1, stderr: expect.stringContaining("not found") });
  const env = { PI_CODING_AGENT_DIR: "~/moved" };
  box.ok("extension", "install", { env });
  expect(box.run("extension", "install", "--scope", "project", { env }).stderr).toContain("trust");
  const entries = Object.keys(snapshot(box.base)).filter((file) => file.endsWith("index.js"));
  expect(entries).toEqual(["home/moved/extensions/specflo/index.js", "repo/.pi/extensions/specflo/index.js"]);
});

/** A copy in the Python specflo's layout, with a true stamp. */
function installedBy(source_version) {
  const box = machine([".pi"], { init: false });
  const hash = createHash("sha256");
  for (const [name, text] of Object.entries({ "package.json": "{}\n", "src/index.ts": "// older\n" })) {
    box.write(box.at(`${FOLDER}/${name}`), text);
    hash.update(`${name}\0`).update(createHash("sha256").update(text).digest()).update("\0");
  }
  const stamp = { installer: "specflo", source_version, content_hash: `sha256:${hash.digest("hex")}` };
  box.write(box.at(`${FOLDER}/.specflo-extension.json`), JSON.stringify(stamp));
  return box;
}

test("a copy from a later specflo is taken back only with --force", () => {
  const box = installedBy("99.0.0");
  expect([outcome(box, "install"), outcome(box, "install", "--force")]).toEqual(["kept", "updated"]);
});

test("an untouched copy from the Python specflo is replaced whole, with no need of a backup", () => {
  const box = installedBy("0.11.0");
  expect(outcome(box, "install")).toBe("updated");
  expect([box.exists(box.at(`${FOLDER}/src`)), box.exists(box.at(".config"))]).toEqual([false, false]);
});

test("an edited copy is not uninstalled, and is backed up when it is replaced", () => {
  const box = machine([".pi"], { init: false });
  box.ok("extension", "install");
  box.write(box.at(`${FOLDER}/index.js`), "// mine\n");
  expect(outcome(box, "uninstall")).toBe("kept");
  expect(outcome(box, "install")).toBe("updated");
  expect(backups(box)).toContain("// mine\n");
});

test("a folder that specflo did not stamp is replaced only with --force, and never uninstalled", () => {
  const box = machine([".pi"], { init: false });
  box.write(box.at(`${FOLDER}/index.ts`), "// mine\n");
  expect([outcome(box, "install"), outcome(box, "uninstall", "--force")]).toEqual(["kept", "kept"]);
  expect(outcome(box, "install", "--force")).toBe("updated");
  expect(backups(box)).toEqual(["// mine\n"]);
});

test.each([
  ["0.81.0", /needs pi 0\.84\.2 or later, and this is pi 0\.81\.0/],
  ["0.100.0", /^$/],
])("with pi %s on PATH, install prints %p", (version, said) => {
  const box = machine([], { init: false });
  box.write(box.at("bin/pi"), `#!/bin/sh\necho ${version}\n`);
  chmodSync(box.at("bin/pi"), 0o755);
  const result = box.run("extension", "install", { env: { PATH: box.at("bin") } });
  expect(result).toMatchObject({ code: 0, stderr: expect.stringMatching(said) });
});

test.each(["index.ts", "src/index.ts"])("a folder whose %s is a symlink is never replaced or removed", (name) => {
  const box = machine([".pi"], { init: false });
  const link = box.at(`${FOLDER}/${name}`);
  box.write("mine.ts", "// mine\n");
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(box.path("mine.ts"), link);
  expect([outcome(box, "install", "--force"), outcome(box, "uninstall", "--force")]).toEqual(["kept", "kept"]);
  expect(box.read(link)).toBe("// mine\n");
});

test("a file where the folder belongs is the user's", () => {
  const box = machine([".pi"], { init: false });
  box.write(box.at(FOLDER), "mine\n");
  expect([outcome(box, "install"), outcome(box, "install", "--force")]).toEqual(["kept", "updated"]);
  expect(backups(box)).toEqual(["mine\n"]);
});
