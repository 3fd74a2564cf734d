import { expect, test } from "bun:test";
import { readdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { backups, machine, skillFrom, stockedFolders } from "./machine.ts";

const PYTHON_SKILL = `---
name: specflo-plan
description: An older text.
metadata:
  agentsquire:
    content_hash: sha256:00ff
    installer: agentsquire
    source_package: specflo
---
Older steps.
`;

function installed(scope = "user") {
  const box = machine([".claude"]);
  box.ok("skills", "install", "--scope", scope);
  const plan = (scope === "user" ? box.at : box.path)(".claude/skills/specflo-plan/SKILL.md");
  const state = () => box.json("skills", "status", "--scope", scope).skills.find(({ name }) => name === "specflo-plan");
  const notice = (env) => box.run("init", "--force", { env }).stderr;
  return { box, plan, fresh: box.read(plan), state, notice };
}

test("a stale skill brings one line on stderr, which either switch silences and update ends", () => {
  const { box, plan, fresh, state, notice } = installed();
  expect(notice()).toBe("");
  box.write(plan, skillFrom("0.9.0"));
  expect(state().state).toBe("update-available");
  expect(notice()).toMatch(/^note: .*`specflo skills update`\.\n$/);
  expect(box.run("init", "--force", "--json")).toMatchObject({ code: 0, stdout: expect.stringMatching(/^\{.*\}\n$/) });
  expect(box.run("init").code).toBe(1);
  expect([notice({ CI: "1" }), notice({ AGENTSQUIRE_NO_UPDATE_CHECK: "1" })]).toEqual(["", ""]);
  box.ok("skills", "install");
  expect(box.read(plan)).toBe(skillFrom("0.9.0"));
  box.ok("skills", "update");
  expect([box.read(plan), notice()]).toEqual([fresh, ""]);
});

test("a repo's copy that is behind is noticed, and one from a later specflo is left as it is", () => {
  const { box, plan, notice } = installed("project");
  box.write(plan, skillFrom("0.9.0"));
  expect(notice()).toContain("specflo skills update --scope project");
  box.write(plan, skillFrom("99.0.0"));
  box.ok("skills", "update", "--scope", "project");
  expect([box.read(plan), notice()]).toEqual([skillFrom("99.0.0"), ""]);
});

test("an edited skill survives update and uninstall, and --force keeps a copy of it", () => {
  const { box, plan, fresh, state, notice } = installed();
  const edited = `${skillFrom("0.9.0")}My own rule.\n`;
  box.write(plan, edited);
  expect([state().state, notice()]).toEqual(["locally-modified", ""]);
  expect(box.run("skills", "update").stderr).toContain("--force");
  box.ok("skills", "uninstall");
  expect(readdirSync(box.at(".claude/skills"))).toEqual(["specflo-plan"]);
  expect(box.read(plan)).toBe(edited);
  box.ok("skills", "update", "--force");
  expect([box.read(plan), backups(box)]).toEqual([fresh, [edited]]);
});

test("a skill stamped by the Python specflo is replaced only with --force, and each message says so", () => {
  const { box, plan, fresh, notice } = installed();
  box.write(plan, PYTHON_SKILL);
  for (const said of [notice(), box.run("skills", "update").stderr, box.run("skills", "install").stderr]) {
    expect(said).toMatch(/Python specflo.*specflo skills update --force/);
  }
  expect(box.read(plan)).toBe(PYTHON_SKILL);
  box.ok("skills", "update", "--force");
  expect(box.read(plan)).toBe(fresh);
});

test("CRLF and a BOM are no edit", () => {
  const { box, plan, fresh, state } = installed();
  const asWindows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;
  box.write(plan, asWindows(fresh));
  expect(state().state).toBe("up-to-date");
  box.write(plan, asWindows(skillFrom("0.9.0")));
  expect(state().state).toBe("update-available");
});

test("a symlinked skill is never written, removed or remarked on", () => {
  const { box, plan, state, notice } = installed();
  box.write("live/SKILL.md", skillFrom("0.9.0"));
  rmSync(dirname(plan), { recursive: true });
  symlinkSync(box.path("live"), dirname(plan));
  expect([state().detail, notice()]).toEqual(["linked", ""]);
  for (const verb of ["install", "update", "uninstall"]) box.ok("skills", verb, "--force");
  expect(box.read(plan)).toBe(skillFrom("0.9.0"));
});

test("uninstall leaves other skills, unstamped namesakes and the user's files beside ours", () => {
  const { box, plan } = installed();
  box.write(plan, "My own plan skill.\n");
  box.write(box.at(".claude/skills/specflo-spec/notes.md"), "Mine.\n");
  box.write(box.at(".claude/skills/other/SKILL.md"), "Theirs.\n");
  box.ok("skills", "uninstall", "--force");
  const left = [...new Bun.Glob("**").scanSync(box.at(".claude/skills"))].sort();
  expect(left).toEqual(["other/SKILL.md", "specflo-plan/SKILL.md", "specflo-spec/notes.md"]);
});

test("uninstalling for one harness spares a folder that is another's", () => {
  const box = machine([".claude", ".config/opencode"], { init: false });
  box.ok("skills", "install");
  expect(box.run("skills", "uninstall", "--harness", "opencode").stderr).toContain("--harness claude-code");
  expect(stockedFolders(box)).toEqual(["home/.claude/skills"]);
  box.ok("skills", "uninstall");
  expect(stockedFolders(box)).toEqual([]);
});
