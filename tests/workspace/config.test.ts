import { expect, test } from "bun:test";
import { project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

const CONFIG = ".specflo/config.yaml";

test("a new config shows every setting, and setting one uncomments its line until it is unset", () => {
  const box = sandbox();
  const fresh = box.read(CONFIG);
  for (const { key } of box.json("config", "list").keys)
    expect(fresh).toMatch(new RegExp(`^# .+\\n(# )?${key}: `, "m"));
  expect(box.ok("config", "get", "autonomy") + box.ok("config", "get", "active_project")).toBe("safe\n\n");
  box.ok("config", "set", "auto_max_passes", "7");
  expect(box.read(CONFIG)).toBe(fresh.replace("# auto_max_passes: 50", "auto_max_passes: 7"));
  expect(box.json("config", "list").keys).toContainEqual({ key: "auto_max_passes", value: 7, source: "set" });
  box.ok("config", "unset", "auto_max_passes");
  expect(box.read(CONFIG)).toBe(fresh);
});

test("comments, order, unknown keys and CRLF survive a write, which adds missing settings with one note", () => {
  const saved = "\uFEFF# mine\r\nmystery: [1, 2]\r\nautonomy: safe # for now\r\nprojects_dir: work\r\n";
  const box = sandbox({ init: false, files: { [CONFIG]: saved } });
  expect(box.json("config", "list").unknown).toEqual(["mystery"]);
  box.ok("status", "--json");
  expect(box.read(CONFIG)).toBe(saved);

  const { stderr } = box.run("config", "set", "autonomy", "YOLO");
  expect(box.read(CONFIG)).toStartWith(saved.replace("safe", "yolo"));
  expect(box.read(CONFIG)).toContain("\r\n# auto_max_passes: 50\r\n");
  expect(stderr).toMatch(/^note: [^\n]*auto_max_passes[^\n]*\n$/);
  expect(box.run("config", "set", "autonomy", "safe").stderr).toBe("");
});

test("a rejected value names what the key accepts and leaves the file as it was", () => {
  const box = sandbox();
  const saved = box.read(CONFIG);
  const cases = [
    ["autonomy", "wild", "safe, autonomous, yolo"],
    ["auto_max_passes", "0", "1 or more"],
    ["auto_max_passes", "true", "whole number"],
    ["context_threshold_percent", "101", "1 to 100"],
    ["check_timeout", "soon", "10m"],
    ["required_reviews", "spec,code", "spec, plan"],
    ["active_project", "x", "specflo switch"],
    ["nonsense", "1", "projects_dir"],
  ];
  for (const [key, value, hint] of cases) {
    expect(box.run("config", "set", key, value)).toEqual({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(hint),
    });
  }
  expect(box.read(CONFIG)).toBe(saved);
});

test("an invalid value in the file reads as the default, with one warning", () => {
  const box = sandbox({ init: false, files: { [CONFIG]: "auto_max_passes: lots\n" } });
  const { stdout, stderr } = box.run("config", "list");
  expect(stdout).toContain("auto_max_passes: 50 (invalid, using default)");
  expect(stdout).toContain("autonomy: safe (default)");
  expect(stderr.match(/auto_max_passes/g)).toHaveLength(1);
});

test("of two equal keys the last is read, and a write is refused with the line", () => {
  const box = sandbox({ init: false, files: { [CONFIG]: "autonomy: safe\nautonomy: yolo\n" } });
  expect(box.ok("config", "get", "autonomy")).toBe("yolo\n");
  expect(box.run("config", "set", "require_checks", "true").stderr).toContain("config.yaml:2:");
});

test("projects_dir needs --force while it holds projects, and init needs --force to reset", () => {
  const box = project({ phase: "brainstorm" });
  expect(box.run("config", "set", "projects_dir", "other").stderr).toContain("--force");
  box.ok("config", "set", "projects_dir", "other", "--force");
  expect(box.json("list").projects).toEqual([]);
  expect(box.run("init").code).toBe(1);
  box.ok("init", "--force");
  expect(box.json("list")).toMatchObject({ active_project: null, projects: [{ slug: "demo" }] });
});

test("-C beats SPECFLO_DIRECTORY, an empty variable is unset, and status and the reseed say when they were redirected", () => {
  const box = project({ phase: "brainstorm", files: { "sub/keep": "" } });
  const outside = { cwd: box.home };
  expect(box.json("status", { cwd: "sub", env: { SPECFLO_DIRECTORY: "" } })).not.toHaveProperty("root");
  expect(
    box.json("-C", box.path("sub"), "status", { ...outside, env: { SPECFLO_DIRECTORY: "/missing" } }),
  ).toMatchObject({ root: box.root, directory_source: "flag" });
  const redirected = { ...outside, env: { SPECFLO_DIRECTORY: box.root } };
  expect(box.ok("status", redirected)).toContain(`Root:    ${box.root} (via SPECFLO_DIRECTORY)`);
  expect(box.ok("hook", "reseed", redirected).split("\n")[0]).toContain(box.root);
  expect(box.json("status", outside)).toEqual({ initialized: false });
});
