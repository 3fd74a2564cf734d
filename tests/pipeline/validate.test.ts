import { expect, test } from "bun:test";
import { parseArtifact } from "../../src/core/projects/artifacts.ts";
import { findPlaceholders } from "../../src/core/projects/placeholders.ts";
import { cannotFail } from "../../src/core/projects/weak-checks.ts";
import { add, PLAN, project } from "../support/projects.ts";

const placeholders = (text) => findPlaceholders(parseArtifact("plan", text, "plan.md"), () => []).length;

test("a placeholder counts where it stands in for content", () => {
  const lines = [
    "TODO",
    "- Acceptance: TBD",
    "### T-01 — TODO",
    "- **Verify:** TODO",
    "TODO: decide",
    "The limit is TBD.",
    "Retry [TODO] times",
    "- ???",
    "Wait TBD seconds",
    "Done. TODO fill in",
  ];
  expect(lines.filter((line) => placeholders(line) !== 1)).toEqual([]);
});

test("the same words in a sentence, in code or in a comment are content", () => {
  const lines = [
    "### T-01 — Build the TODO list page",
    "- Acceptance: TODO items can be ticked",
    'Show `TBD` or "???"',
    "```\nTODO\n```",
    "<!-- TODO -->",
    "Add a TODO",
    "Really???",
    "TODOS",
  ];
  expect(lines.filter((line) => placeholders(line) !== 0)).toEqual([]);
});

test("a placeholder blocks the gate with its line until its entry is superseded", () => {
  const box = project({ phase: "plan", tasks: [{ acceptance: "TBD", check: "grep -r TODO: src" }] });
  expect(box.json("validate", "plan").issues).toEqual([expect.stringMatching(/plan\.md:\d+: the placeholder TBD/)]);
  add(box, "task", [{ supersedes: "T-01" }]);
  expect(box.json("validate", "plan").ready).toBe(true);
});

test("checks that cannot fail are told from those that can", () => {
  const weak = [
    "true",
    ":",
    "echo ok",
    "exit 0",
    "npm test || true",
    "npm test; true",
    "npm test || echo failed",
    "true && echo 'a; b'",
    "# later",
    "npm test &",
    "/bin/true",
    "npm test | tail -5",
    "sh -c true",
  ];
  const real = [
    "npm test",
    "npm test && echo ok",
    "echo a | grep b",
    "true && false",
    "grep true file",
    "set -e; npm test; echo ok",
    "test -f a || exit 1; echo ok",
    "truename",
    "npm run test:unit",
  ];
  expect(weak.filter((check) => !cannotFail(check))).toEqual([]);
  expect(real.filter(cannotFail)).toEqual([]);
});

test("tasks that nothing would prove are warnings, and issues under require_checks", () => {
  const box = project({
    phase: "plan",
    tasks: [{}, { check: "npm test || true" }, { check: "npm test", text: "A stub for now" }],
  });
  const unproven = [
    expect.stringContaining("T-01 has nothing to run"),
    expect.stringContaining("T-02 has a check that cannot fail"),
  ];
  const scope = ["stub", "for now"].map((term) => expect.stringContaining(`T-03 says "${term}"`));
  expect(box.json("validate", "plan")).toEqual({
    ready: true,
    issues: [],
    warnings: [...scope, ...unproven],
    notes: [],
  });
  box.ok("config", "set", "require_checks", "true");
  expect(box.json("validate", "plan")).toMatchObject({ ready: false, issues: unproven });
  box.ok("config", "set", "test_command", "npm test");
  expect(box.json("validate", "plan").issues).toEqual([unproven[1]]);
});

const FAULTS = {
  "an uncovered requirement": [(box) => add(box, "requirement", [{}]), "No task implements REQ-02"],
  "an unknown requirement": [
    (box) => box.replace(PLAN, "Implements: REQ-01", "Implements: REQ-01, REQ-07"),
    "T-01 implements REQ-07",
  ],
  "a missing acceptance": [(box) => box.replace(PLAN, "- Acceptance: It works\n", ""), "T-01 has no Acceptance"],
  "an unknown dependency": [(box) => box.replace(PLAN, "Depends on: T-01", "Depends on: T-09"), "T-02 depends on T-09"],
  "a superseded dependency": [
    (box) => add(box, "task", [{ supersedes: "T-01", milestone: "M-01" }]),
    "rewire --from T-01 --to T-03",
  ],
  "a cycle": [(box) => box.replace(PLAN, "Depends on: T-01", "Depends on: T-02"), "T-02 -> T-02"],
  "an unknown state": [(box) => box.replace(PLAN, "Progress: pending", "Progress: almost"), "unknown Progress"],
  "a task in no milestone": [(box) => add(box, "task", [{}]), "T-03 is in no milestone"],
  "an empty milestone": [(box) => add(box, "milestone", [{ exit: "x" }]), "M-03 has no task"],
  "a dependency on a later milestone": [
    (box) => box.replace(PLAN, /Milestone: M-0(.)/g, (_, n) => `Milestone: M-0${3 - n}`),
    "in the later M-02",
  ],
  "a missing section": [(box) => box.replace(PLAN, "## Open questions", "## Other"), "Open questions"],
};

for (const [name, [damage, message]] of Object.entries(FAULTS)) {
  test(`validate plan reports ${name}`, () => {
    const box = project({
      phase: "plan",
      milestones: [{ exit: "x" }, { exit: "y" }],
      tasks: [{ milestone: "M-01" }, { milestone: "M-02", "depends-on": "T-01" }],
    });
    damage(box);
    expect(box.run("validate", "plan")).toMatchObject({
      code: 1,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
    expect(box.json("validate", "plan").issues).toHaveLength(1);
  });
}

test("a citation of a superseded requirement counts for its successor, with a note", () => {
  const box = project({ phase: "plan" });
  expect(box.json("requirement", "add", "--text", "t", "--acceptance", "a", "--supersedes", "REQ-01").affected).toEqual(
    ["T-01"],
  );
  expect(box.json("validate", "plan")).toMatchObject({ ready: true, notes: [expect.stringContaining("REQ-02")] });
  expect(box.json("task", "show").requirements.map(({ id }) => id)).toEqual(["REQ-01", "REQ-02"]);
});

test("a chain of 20,000 tasks validates, and a cycle at its far end is found", () => {
  const tasks = Array.from({ length: 20_000 }, (_, n) => ({
    check: "c",
    key: `k${n}`,
    "depends-on": n < 19_999 ? `k${n + 1}` : null,
  }));
  const box = project({ phase: "plan", tasks });
  expect(box.json("validate", "plan").ready).toBe(true);
  expect(box.run("task", "edit", "T-20000", "--depends-on", "T-01").stderr).toContain("cycle");
});

test("a check that was typed where it would never run is named", () => {
  const box = project({ phase: "plan", tasks: [{ check: "npm test" }] });
  box.replace(PLAN, "- Check:", "  - Check:");
  expect(box.json("validate", "plan").warnings[0]).toContain("looks like a check");
});
