import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { VERSION } from "../../src/core/version.ts";
import { BINARY } from "../support/environment.ts";
import { sandbox } from "../support/sandbox.ts";
import { copyBinaryTo } from "./release-server.ts";

const row = (box, name, options = {}) => box.json("doctor", options).findings.filter((found) => found.name === name);

/** The Python specflo as uv installs it, except that it leaves a trace when run. */
function uvCopy(box) {
  const real = join(box.home, "uv/tools/specflo/bin/specflo");
  box.write(real, `#!/bin/sh\ntouch '${box.path("ran")}'\n`);
  chmodSync(real, 0o755);
  mkdirSync(join(box.home, "bin"));
  symlinkSync(real, join(box.home, "bin/specflo"));
  return join(box.home, "bin");
}

test("a healthy repo exits 0, names the version, and is left as it was", () => {
  const box = sandbox({ git: true });
  expect(box.ok("doctor")).toContain(`specflo ${VERSION} for `);
  for (const name of ["binary", "path", "config", "git"]) expect(row(box, name)).toMatchObject([{ status: "ok" }]);
  expect(box.git("status", "--porcelain", "--ignored")).not.toMatch(/^[^!]/);
});

test("a specflo that shadows this one is a fault, and is never run", () => {
  const box = sandbox({ git: true });
  const env = { PATH: `${uvCopy(box)}:${box.env.PATH}` };
  expect(row(box, "path", { env })).toMatchObject([{ status: "fault", fix: "uv tool uninstall specflo" }]);
  expect(box.run("doctor", { env })).toMatchObject({ code: 1, stdout: expect.stringContaining("fix: uv tool") });
  expect(box.exists("ran")).toBe(false);
});

test("one that comes later on PATH is only a warning, and an identical copy is no finding", () => {
  const box = sandbox({ git: true });
  const twin = dirname(copyBinaryTo(join(box.home, "twin/specflo")));
  const env = { PATH: `${twin}:${box.env.PATH}:${uvCopy(box)}` };
  expect(row(box, "path", { env }).map(({ status }) => status)).toEqual(["ok", "warning"]);
  expect(box.run("doctor", { env }).code).toBe(0);
});

test("a binary that is not on PATH is a fault that its fix mends", () => {
  const box = sandbox({ git: true });
  const env = { PATH: box.env.PATH.replace(`${dirname(BINARY)}:`, "") };
  const [{ status, fix }] = row(box, "path", { env });
  expect(status).toBe("fault");
  expect(box.exec("sh", "-c", `${fix}\nspecflo doctor`, { env }).code).toBe(0);
});

test("a config that cannot be parsed is a fault that names its line, and the other rows still run", () => {
  const box = sandbox({ git: true });
  box.write(".specflo/config.yaml", "autonomy: safe\nprojects_dir: a: b\n");
  expect(row(box, "config")).toMatchObject([{ status: "fault", message: expect.stringContaining("config.yaml:2") }]);
  expect(row(box, "git")).toMatchObject([{ status: "ok" }]);
});

test("a user config that cannot be parsed is a fault", () => {
  const box = sandbox({ git: true });
  box.write(join(box.home, ".config/specflo/config.yaml"), "a: [\n");
  expect(row(box, "config").map(({ status }) => status)).toEqual(["ok", "fault"]);
});

test("no git is a fault; no repository is a warning that its fix mends", () => {
  const box = sandbox();
  expect(row(box, "git", { env: { PATH: dirname(BINARY) } })).toMatchObject([{ status: "fault" }]);
  const [{ status, fix }] = row(box, "git");
  expect(status).toBe("warning");
  box.exec("sh", "-c", fix);
  expect(row(box, "git")).toMatchObject([{ status: "ok" }]);
});

test("before init, doctor says how to set up and exits 0", () => {
  const box = sandbox({ init: false });
  expect(row(box, "config")).toMatchObject([{ status: "warning", fix: "specflo setup" }]);
  expect(box.run("doctor").code).toBe(0);
});

test("a setting that is not accepted is a fault that its fix mends", () => {
  const box = sandbox({ git: true });
  box.write(".specflo/config.yaml", "autonomy: reckless\n");
  const [{ status, fix }] = row(box, "config");
  expect([status, box.run("doctor").code]).toEqual(["fault", 1]);
  expect(box.exec("sh", "-c", `${fix} && specflo doctor`).code).toBe(0);
});

test("each project file that cannot be read is a fault of its own", () => {
  const box = sandbox({ git: true });
  for (const name of ["one", "two", "three"]) box.ok("new", name);
  expect(row(box, "projects")).toMatchObject([{ status: "ok", message: "3 readable in docs/projects" }]);
  box.replace("docs/projects/one/project.md", "phase: brainstorm", "phase: dreaming");
  box.write("docs/projects/two/plan.md", Buffer.from([0xff, 0xfe]));
  expect(row(box, "projects")).toMatchObject([
    { status: "fault", message: expect.stringContaining("one/project.md"), fix: expect.stringContaining("project.md") },
    { status: "fault", message: expect.stringContaining("two/plan.md"), fix: expect.stringContaining("plan.md") },
  ]);
});

test("an active project that is gone is a fault", () => {
  const box = sandbox({ git: true });
  box.write(".specflo/config.yaml", "active_project: gone\n");
  expect(row(box, "projects")).toMatchObject([{ status: "fault", message: expect.stringContaining("gone") }]);
});
