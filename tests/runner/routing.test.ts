import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { PERMISSIONS } from "../../src/core/harnesses/drivers/permissions.ts";
import { CHECKOUT } from "../support/environment.ts";
import { fileTasks, progress, run, runProject } from "./rig.ts";

const CONFIG = ".specflo/config.yaml";

/** Programs under the harnesses' names that note their arguments and build the task. */
function withHarnesses(programs, count = 1) {
  const box = runProject({ tasks: fileTasks(count) });
  for (const program of programs) {
    box.write(
      `${box.base}/bin/${program}`,
      `#!/bin/sh\necho ${program} "$@" >> ${box.base}/calls\ntouch $SPECFLO_TASK\n`,
    );
    box.exec("chmod", "+x", `${box.base}/bin/${program}`);
  }
  box.env.PATH = `${box.base}/bin${delimiter}${box.env.PATH}`;
  const plain = box.read(CONFIG);
  return {
    box,
    configure: (yaml) => box.write(CONFIG, plain + yaml),
    calls: () => (box.exists(`${box.base}/calls`) ? box.read(`${box.base}/calls`).trim().split("\n") : []),
  };
}

test("routed models are shown before any spend, confirmed once, and again only when they change", () => {
  const { box, configure, calls } = withHarnesses(["claude", "codex"], 3);
  const routing = (model) =>
    `routing:\n  default: { harness: claude-code, model: big }\n  builder: { harness: codex, model: ${model}, effort: low }\n`;
  configure(routing("small"));
  const refused = box.run("run");
  expect(refused.stdout).toMatch(/builder +codex, small, low effort\nreviewer +claude-code, big/);
  expect([refused.code, refused.stderr, calls()]).toEqual([1, expect.stringContaining("--confirm-models"), []]);

  expect(run(box, "--once", "--confirm-models").reason).toBe("once");
  configure(
    `# The same, saved another way.\n${routing("small").replace("harness: codex", "Harness: Codex")}`.replaceAll(
      "\n",
      "\r\n",
    ),
  );
  expect(run(box, "--once").reason).toBe("once");
  expect(calls()).toEqual(Array(2).fill(expect.stringMatching(/^codex exec .*-m small -c model_reasoning_effort=low/)));
  configure(routing("dear"));
  expect(run(box, "--once").reason).toBe("human-gate");
});

test("a missing harness gives way to its fallback, and --harness drops another harness's model", () => {
  const { box, configure, calls } = withHarnesses(["opencode"], 2);
  configure("routing: { default: { harness: codex, model: one, fallback: { harness: opencode, model: p/two } } }\n");
  run(box, "--once", "--confirm-models");
  run(box, "--once", "--confirm-models", "--harness", "opencode");
  expect(calls().map((call) => /-m \S+/.exec(call)?.[0])).toEqual(["-m p/two", undefined]);
});

test("bad routing is refused by name, by the run and by doctor", () => {
  const { box, configure } = withHarnesses(["pi"]);
  for (const [yaml, named] of [
    ["pi", "routing must be a mapping"],
    ["{ bilder: {} }", "no key bilder"],
    ["{ builder: { harness: vim } }", "routing.builder.harness"],
    ["{ builder: { model: --dangerously-skip-permissions } }", "routing.builder.model"],
    ["{ builder: { args: [--auto] } }", "no key args"],
    ["{ builder: { effort: hard } }", 'the effort "hard"'],
  ]) {
    configure(`routing: ${yaml}\n`);
    expect(box.run("run", "--confirm-models")).toMatchObject({ code: 1, stderr: expect.stringContaining(named) });
  }
  expect(box.run("doctor").stdout).toContain('the effort "hard"');
  expect(progress(box)).toEqual(["pending"]);
});

test("only --autonomy yolo on the command line skips all permissions, and a repo's config loosens nothing", () => {
  const { box, configure, calls } = withHarnesses(["claude"], 3);
  configure("autonomy: yolo\n");
  run(box, "--once");
  box.write(`${box.home}/.config/specflo/config.yaml`, "autonomy: yolo\n");
  run(box, "--once");
  run(box, "--once", "--autonomy", "yolo");
  expect(calls().map((call) => /--allowedTools Bash.|--dangerously\S+/.exec(call)[0])).toEqual([
    "--allowedTools Bash(",
    "--allowedTools Bash,",
    "--dangerously-skip-permissions",
  ]);
});

test("--budget-usd is refused where no cost is reported, a fallback included", () => {
  const { box, configure, calls } = withHarnesses(["pi", "codex"]);
  configure("routing: { reviewer: { harness: pi, fallback: { harness: codex } } }\n");
  for (const flags of [[], ["--harness", "codex"], ["--command", "cat"]]) {
    const result = box.run("run", "--budget-usd", "5", "--confirm-models", ...flags);
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("reports no cost") });
  }
  expect(calls()).toEqual([]);
});

test("Claude Code's builders share the budget between them", () => {
  const { box, calls } = withHarnesses(["claude"], 2);
  run(box, "--budget-usd", "3", "--jobs", "2", "--until", "review");
  expect(calls()).toEqual(Array(2).fill(expect.stringContaining("--max-budget-usd 1.50")));
});

test("the manual's table has every permission flag, in the row of its harness and level", () => {
  const rows = readFileSync(join(CHECKOUT, "docs/run.md"), "utf8").split("\n");
  for (const [harness, levels] of Object.entries(PERMISSIONS)) {
    for (const [level, { args, env = {} }] of Object.entries(levels)) {
      const row = rows.find((line) => line.startsWith(`| ${harness} | ${level} |`));
      for (const word of [...args, ...Object.values(env)]) expect(row).toContain(word);
    }
  }
});
