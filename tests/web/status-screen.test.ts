import { expect, test } from "bun:test";
import { livingRepo } from "../specs/fixtures.ts";
import { BINARY } from "../support/environment.ts";
import { buildProject, finish, PROJECT, project } from "../support/projects.ts";

async function onTerminal(box, cols, env = {}) {
  let output = "";
  const decoder = new TextDecoder();
  const data = (_, bytes) => {
    output += decoder.decode(bytes, { stream: true });
  };
  const { promise: drained, resolve: exit } = Promise.withResolvers();
  const terminal = { cols, rows: 40, data, exit };
  const child = Bun.spawn([BINARY, "status"], {
    cwd: box.root,
    env: { ...box.env, TERM: "xterm", NO_COLOR: "", ...env },
    terminal,
  });
  await Promise.all([child.exited, drained]);
  child.terminal.close();
  return output.replaceAll("\r\n", "\n");
}

function halfDone() {
  const box = project({ tasks: [{ check: "true" }, {}, { text: "支払いの画面を作り直して、領収書を送る 🎁🎁" }, {}] });
  finish(box, "T-01", "T-02");
  return box;
}

test("on a terminal, status draws a bar and the proof counts, and piped it stays plain", async () => {
  const box = halfDone();
  const screen = await onTerminal(box, 100);
  expect(screen).toContain("\x1b[32m");
  expect(Bun.stripANSI(screen)).toMatch(
    /^Tasks +█{14}░{14} 50%\n +2\/4 done \(2 pending\)\nProof +✓ 1 proven {2}○ 1 attested$/m,
  );
  expect(await onTerminal(box, 100, { NO_COLOR: "1" })).toBe(Bun.stripANSI(screen));
  expect(box.ok("status")).toContain(
    "Phase:   execute\nTasks:   2/4 done (2 pending)\nProof:   1 proven, 1 attested\n",
  );
});

test("status fits the width in any script, keeps its column and loses no text", async () => {
  const box = halfDone();
  for (const cols of [24, 36, 60]) {
    const lines = Bun.stripANSI(await onTerminal(box, cols))
      .trimEnd()
      .split("\n");
    expect(Math.max(...lines.map((line) => Bun.stringWidth(line)))).toBeLessThanOrEqual(cols);
    expect(lines.join("").replaceAll(" ", "")).toContain("支払いの画面を作り直して、領収書を送る🎁🎁");
    if (cols > 24) for (const line of lines) expect(line).toMatch(/^[A-Za-z ]{7} {2}\S/);
  }
});

test("control characters in a name do not reach the terminal", async () => {
  const box = project();
  box.replace(PROJECT, "name: Demo", 'name: "De\\e]0;title\\amo"');
  expect(await onTerminal(box, 80, { NO_COLOR: "1" })).not.toContain("\x1b");
});

test("each conflict with a living spec is a Warning row, piped and on a terminal", async () => {
  const box = livingRepo();
  const begin = (name) => buildProject(box, { name, phase: "spec", requirements: [{ modifies: "AUTH-01" }] });
  begin("First");
  expect(box.ok("status")).not.toContain("Warning");
  begin("Second");
  box.replace("docs/specs/auth.md", "Sign in", "Log in");
  const conflicts = box.json("status").living_conflicts;
  expect(conflicts).toEqual([expect.stringContaining("has changed since"), expect.stringContaining("first/REQ-01")]);
  expect(box.ok("status").match(/^Warning: .*/gm)).toEqual(conflicts.map((text) => `Warning: ${text}`));
  const screen = await onTerminal(box, 400);
  for (const text of conflicts) expect(screen).toContain(`\x1b[33m${text}`);
  expect(Bun.stripANSI(screen).match(/^Warning {2}\S/gm)).toHaveLength(2);
});
