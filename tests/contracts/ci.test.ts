import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "yaml";
import { VERSION } from "../../src/core/version.ts";
import { releaseFiles, standIn } from "../release/release-server.ts";
import { BINARY, CHECKOUT } from "../support/environment.ts";
import { sandbox, sandboxAt, scratch } from "../support/sandbox.ts";
import { BAD, CONTRACT, contractText, forbidding, GOOD, repoWith } from "./fixtures.ts";

const WORKFLOW = ".github/workflows/specflo.yml";
const stepsOf = (box) => parse(box.read(WORKFLOW)).jobs.gates.steps;

async function releaseUrl() {
  const folder = scratch();
  const files = {
    ...(await releaseFiles({ [VERSION]: standIn(VERSION) })),
    "install.sh": readFileSync(join(CHECKOUT, "install.sh")),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return pathToFileURL(folder).href;
}

/** Runs the workflow's shell steps as GitHub does, in a fresh clone with no specflo on PATH. Returns the step that failed. */
function runWorkflow(origin, { event = "pull_request", labelled = false } = {}) {
  const temp = scratch();
  const [root, pathFile] = [join(temp, "clone"), join(temp, "path")];
  origin.git("clone", "-q", origin.root, root);
  writeFileSync(pathFile, "");
  const bare = origin.env.PATH.replace(`${dirname(BINARY)}:`, "");
  const clone = sandboxAt(root, { ...origin.env, RUNNER_TEMP: temp, GITHUB_PATH: pathFile });
  const evaluate = (value) =>
    value.replace(
      /\$\{\{ (.*?) \}\}/,
      (_, expression) => ({ "github.base_ref": "main", "vars.SPECFLO_RELEASE_URL": "" })[expression] ?? labelled,
    );
  for (const step of stepsOf(clone).filter(({ run, if: when }) => run && (!when || when.includes(`'${event}'`)))) {
    const env = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, evaluate(value)]));
    const PATH = readFileSync(pathFile, "utf8").replaceAll("\n", ":") + bare;
    const { code, stdout, stderr } = clone.exec("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.run, {
      env: { ...env, PATH },
    });
    if (code !== 0) return { step: step.name, output: stdout + stderr };
  }
  return null;
}

test("the workflow passes a clean pull request, and fails one that breaks or loosens a rule", async () => {
  const box = repoWith({ "src/a.ts": GOOD });
  box.ok("ci", "install", "--source", await releaseUrl());
  box.commit("Add CI");
  box.git("switch", "-qc", "work");
  expect(runWorkflow(box)).toBeNull();

  box.write("src/a.ts", BAD);
  box.commit("Break the rule");
  expect(runWorkflow(box, { event: "push" })).toMatchObject({ step: "Verify" });
  box.write(CONTRACT, contractText([forbidding("/never/")]));
  box.commit("Loosen the rule");
  expect(runWorkflow(box).output).toContain("::error file=src/a.ts,line=1");
  expect(runWorkflow(box, { labelled: true })).toBeNull();
});

test("a git source is built at its pinned commit, not at the branch's tip", () => {
  const installer = `mkdir -p "$SPECFLO_INSTALL_DIR" && ln -s '${BINARY}' "$SPECFLO_INSTALL_DIR/specflo"\n`;
  const source = sandbox({ init: false, git: true, files: { "install.sh": installer } });
  const pinned = `git+${pathToFileURL(source.root)}#${source.git("rev-parse", "HEAD")}`;
  source.write("install.sh", "exit 1\n");
  source.commit("Break the installer");
  const box = repoWith({ "src/a.ts": GOOD });
  box.ok("ci", "install", "--source", pinned);
  box.commit("Add CI");
  expect(runWorkflow(box)).toBeNull();
});

test("with no source known, the workflow stops and names the variable to set", () => {
  const box = repoWith({ "src/a.ts": GOOD });
  expect(box.run("ci", "install").stderr).toContain("SPECFLO_RELEASE_URL");
  box.commit("Add CI");
  expect(runWorkflow(box)).toEqual({ step: "Install specflo", output: expect.stringContaining("SPECFLO_RELEASE_URL") });
});

test("the set-up command comes from the flag, then the config, then the lockfile", () => {
  const box = sandbox({ git: true, files: { "package-lock.json": "{}" } });
  const setup = (...flags) => {
    box.ok("ci", "install", "--force", ...flags);
    return stepsOf(box).find(({ name }) => name === "Set up the repo").run;
  };
  expect(setup()).toBe("npm ci");
  box.write(".specflo/config.yaml", "worktree_setup: make deps\n");
  expect(setup()).toBe("make deps");
  expect(setup("--setup", "a: 'b'\nc # d")).toBe("a: 'b'\nc # d");
});

test("an edited workflow is kept, and a source that is unpinned, plain http or holds a password is refused", () => {
  const box = sandbox({ git: true });
  for (const source of ["git+https://git.test/specflo#main", "http://files.test/specflo", "https://a:b@files.test/"]) {
    expect(box.run("ci", "install", "--source", source).code).toBe(2);
  }
  box.ok("ci", "install");
  expect(box.json("ci", "install").changed).toBe(false);
  box.replace(WORKFLOW, "ubuntu-latest", "self-hosted");
  expect(box.run("ci", "install").code).toBe(1);
  expect(box.read(WORKFLOW)).toContain("self-hosted");
});

test("in a workspace the workflow sets the repo up, runs its suite, and fails when there is nothing to verify", async () => {
  const box = sandbox({ git: true, files: { ".gitignore": "built\n" } });
  box.ok("ci", "install", "--source", await releaseUrl(), "--setup", "touch built");
  const runWith = (testCommand) => {
    if (testCommand) box.ok("config", "set", "test_command", testCommand);
    box.commit("Change");
    return runWorkflow(box);
  };
  expect(runWith(null)).toEqual({ step: "Verify", output: expect.stringMatching(/nothing|no check/i) });
  expect(runWith("test -f built")).toBeNull();
  expect(runWith("test -f missing")).toMatchObject({ step: "Verify" });

  box.write(CONTRACT, contractText([forbidding("/localStorage/")]));
  box.write("src/a.ts", BAD);
  box.ok("config", "set", "test_command", "test -f built");
  box.commit("Break a rule");
  expect(runWorkflow(box, { event: "push" })).toEqual({
    step: "Verify",
    output: expect.stringContaining("src/a.ts:1:1"),
  });
});
