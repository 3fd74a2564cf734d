import { expect, onTestFinished, test } from "bun:test";
import { mkdirSync, symlinkSync } from "node:fs";
import { project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";

const ROLES = ["coach", "builder", "adversary", "reviewer", "observer", "teardown", "docs"];
const own = (box, file) => `${box.home}/.config/specflo/prompts/${file}`;
const parts = (box, ...words) =>
  box
    .ok("prompt", ...words)
    .trim()
    .split("\n\n---\n\n");

test("every role prints outside a repo too, is short, and repeats no other's sentence", () => {
  const box = sandbox({ init: false });
  expect(box.json("prompt").roles.map(({ name }) => name)).toEqual(ROLES);
  const texts = ROLES.map((role) => box.ok("prompt", role));
  for (const text of texts) expect(text.length).toBeWithin(300, 1500);
  const sentences = texts.flatMap((text) => text.replace(/\s+/g, " ").split(". ")).filter((each) => each.length > 40);
  expect(new Set(sentences).size).toBe(sentences.length);
  expect(box.run("prompt", "chef")).toMatchObject({ code: 1, stderr: expect.stringContaining("coach, builder") });
  expect(box.run("prompt", "coach", "../builder").code).toBe(1);
});

test.each([
  ["a role", ["builder"], "builder"],
  ["a skill", ["coach", "meeting"], "coach/meeting"],
])("for %s the repo's override beats the user's, and both extensions follow", (_, words, file) => {
  const box = sandbox();
  const builtIn = parts(box, ...words);
  box.write(own(box, `${file}.md`), "User rule");
  box.write(`.specflo/prompts/${file}.md`, "Repo rule");
  expect(parts(box, ...words)).toEqual([...builtIn, "User rule", "Repo rule"]);
  box.write(own(box, `${file}.override.md`), "User base");
  box.write(`.specflo/prompts/${file}.override.md`, " \n");
  expect(parts(box, ...words)).toEqual([...builtIn.slice(0, -1), "User base", "User rule", "Repo rule"]);
  box.write(`.specflo/prompts/${file}.override.md`, "Repo base");
  expect(parts(box, ...words)).toEqual([...builtIn.slice(0, -1), "Repo base", "User rule", "Repo rule"]);
});

test("a prompt file reads the same with a BOM, CRLF, front matter and capitals in its name", () => {
  const box = sandbox({ files: { ".specflo/prompts/Docs/Todo.MD": "\uFEFF---\r\nid: x\r\n---\r\nOne\r\nTwo\r\n" } });
  expect(parts(box, "DOCS", "todo").at(-1)).toBe("One\nTwo");
});

test("a repo cannot link a file from outside into a prompt, or have one written there", () => {
  const box = sandbox({ files: { "a.md": "Text" } });
  box.write(`${box.home}/private/key`, "hunter2");
  mkdirSync(box.path(".specflo/prompts"));
  symlinkSync(`${box.home}/private/key`, box.path(".specflo/prompts/builder.md"));
  symlinkSync(`${box.home}/private`, box.path(".specflo/prompts/docs"));
  expect(box.run("prompt", "builder")).toMatchObject({ code: 1, stdout: "" });
  expect(box.run("prompt", "add", "docs", "a", "--source", "a.md").code).toBe(1);
  expect(box.exists(`${box.home}/private/a.md`)).toBe(false);
});

test("customisations reach an agent that follows a skill, through next and the review's brief", () => {
  const box = project({ phase: "plan", tasks: [] });
  for (const name of ["coach/plan", "builder", "reviewer"]) box.write(`.specflo/prompts/${name}.md`, `Rule of ${name}`);
  expect(box.ok("next")).toContain("Rule of coach/plan");
  box.ok("task", "add", "--text", "T", "--acceptance", "A", "--check", "test -f x", "--from", "REQ-01");
  box.ok("advance");
  expect(box.ok("next").match(/Rule of \S+/g)).toEqual(["Rule of builder"]);
  expect(box.json("next").instructions).toContain("Rule of builder");
  expect(box.ok("review", "brief")).toContain("Rule of reviewer");
});

test("prompt add replaces a skill only with --force, and remove takes only the scope named", () => {
  const box = sandbox({ files: { "one.md": "One", "two.md": "Two" } });
  const add = (...flags) => box.run("prompt", "add", "observer", "todos", "--source", ...flags).code;
  expect([add("one.md"), add("two.md"), add("none.md", "--force")]).toEqual([0, 1, 1]);
  expect(parts(box, "observer", "todos").at(-1)).toBe("One");
  expect([add("two.md", "--force"), add("one.md", "--global")]).toEqual([0, 0]);
  expect(parts(box, "observer", "todos").slice(1)).toEqual(["One", "Two"]);
  box.ok("prompt", "remove", "observer", "todos");
  expect(parts(box, "observer", "todos").slice(1)).toEqual(["One"]);
  expect(box.run("prompt", "remove", "observer", "todos").stderr).toContain("--global");
  expect(box.run("prompt", "add", "observer", "../../x", "--source", "one.md").code).toBe(1);
});

test("prompt add fetches from a URL or the registry, and keeps no error page", async () => {
  const routes = { "/r/coach/retro.md": new Response("Retro"), "/page": new Response("<!DOCTYPE html><p>") };
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, routes, fetch: () => new Response("", { status: 404 }) });
  onTestFinished(() => server.stop(true));
  const box = sandbox();
  const add = (...words) => box.start("prompt", "add", "coach", ...words).done;
  expect((await add("retro")).stderr).toContain("prompt_registry");
  box.ok("config", "set", "prompt_registry", `${server.url}r/`);
  await add("retro");
  await add("again", "--source", `${server.url}r/coach/retro.md`);
  expect((await add("missing")).stderr).toContain("404");
  expect((await add("page", "--source", `${server.url}page`)).stderr).toContain("web page");
  expect((await add("other", "--source", `ftp://127.0.0.1:${server.port}/x`)).stderr).toContain("https");
  const skills = box.json("prompt").roles[0].skills;
  expect(skills).toEqual(["again", "brainstorm", "meeting", "plan", "research", "retro", "spec"]);
});

test("skills install --agents writes each harness's own format", () => {
  const box = sandbox();
  for (const folder of [".claude", ".codex", ".config/opencode", ".copilot"]) box.write(`${box.home}/${folder}/x`, "");
  box.ok("skills", "install", "--scope", "project");
  expect(box.exists(".claude/agents")).toBe(false);
  box.ok("skills", "install", "--agents", "--scope", "project");
  const keys = (path) => Bun.YAML.parse(box.read(path).split("---\n")[1]);
  const description = expect.stringContaining("Builds one task");
  expect(keys(".claude/agents/specflo-builder.md")).toEqual({ name: "specflo-builder", description });
  expect(keys(".github/agents/specflo-builder.agent.md")).toEqual({ name: "specflo-builder", description });
  expect(keys(".opencode/agents/specflo-builder.md")).toEqual({ description, mode: "all" });
  expect(Bun.TOML.parse(box.read(".codex/agents/specflo-builder.toml"))).toEqual({
    name: "specflo-builder",
    description,
    developer_instructions: expect.stringContaining("`specflo prompt builder`"),
  });
});

test("a subagent that was edited or is not ours survives install and uninstall, and CRLF is no edit", () => {
  const box = sandbox();
  const path = (role) => `${box.home}/.claude/agents/specflo-${role}.md`;
  box.write(path("docs"), "Mine");
  box.ok("skills", "install", "--agents");
  box.replace(path("coach"), "description:", "model: big\ndescription:");
  box.replace(path("builder"), /\n/g, "\r\n");
  expect(box.json("skills", "install", "--agents").changed).toBe(false);
  const states = Object.fromEntries(box.json("skills", "status").agents.map(({ role, detail }) => [role, detail]));
  expect(states).toMatchObject({ builder: "current", coach: "edited", docs: "unstamped" });
  expect(box.ok("skills", "status")).toMatch(/specflo-coach\.md +locally-modified \(edited\)/);
  box.ok("skills", "uninstall");
  expect(ROLES.filter((role) => box.exists(path(role)))).toEqual(["coach", "docs"]);
  box.ok("skills", "uninstall", "--force");
  expect(ROLES.filter((role) => box.exists(path(role)))).toEqual(["docs"]);
});

test("a launched harness finds the root that a relative SPECFLO_DIRECTORY named", () => {
  const box = sandbox();
  box.write(`${box.base}/bin/opencode`, "#!/bin/sh\nspecflo status\n");
  box.exec("chmod", "+x", `${box.base}/bin/opencode`);
  const env = { PATH: `${box.env.PATH}:${box.base}/bin`, SPECFLO_DIRECTORY: "repo" };
  expect(box.ok("launch", "coach", { cwd: box.base, env })).toContain("No project is active");
});

test("launch takes a file with no skill, passes on the exit code, and says what is missing", () => {
  const box = sandbox({ files: { "notes.txt": "" } });
  expect(box.run("launch", "coach").stderr).toContain("not on the PATH");
  box.write(`${box.base}/bin/opencode`, '#!/bin/sh\necho "$SPECFLO_ROLE $@"; exit 7\n');
  box.exec("chmod", "+x", `${box.base}/bin/opencode`);
  box.env.PATH += `:${box.base}/bin`;
  const stdout = expect.stringMatching(/^coach --prompt Take on[\s\S]*# Coach[\s\S]*notes\.txt/);
  expect(box.run("launch", "coach", "notes.txt")).toMatchObject({ code: 7, stdout });
  expect(box.run("launch", "coach", "meeting", "gone.txt").stderr).toContain("no file gone.txt");
  box.write(".specflo/config.yaml", "routing: { coach: { model: p/dear } }\n");
  expect(box.run("launch", "coach")).toMatchObject({ code: 1, stdout: "" });
  expect(box.run("launch", "coach", "--confirm-models").stdout).toStartWith("coach -m p/dear --prompt");
});
