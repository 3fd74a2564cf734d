import { expect, test } from "bun:test";
import fc from "fast-check";
import { attempt, SpecfloError } from "../../src/core/errors.ts";
import { parseEvents } from "../../src/core/ledger/ledger.ts";
import { addEntries } from "../../src/core/projects/add-entries.ts";
import { parseArtifact } from "../../src/core/projects/artifacts.ts";
import { parseBatch } from "../../src/core/projects/batch.ts";
import { editEntry } from "../../src/core/projects/edit-entry.ts";
import { ENTRY_KINDS } from "../../src/core/projects/entry-kinds.ts";
import { noteTask, startTask } from "../../src/core/projects/task-state.ts";
import { validate } from "../../src/core/projects/validate.ts";
import { approveAtGate } from "../../src/core/proof/approvals.ts";
import { traceProject } from "../../src/core/proof/trace.ts";
import { draftProject } from "../../src/core/workflow/lifecycle.ts";
import { statusOf } from "../../src/core/workflow/status.ts";
import { updateConfig } from "../../src/core/workspace/config-edit.ts";
import { parseWorkspace } from "../../src/core/workspace/workspace.ts";
import { seeded } from "../support/fuzz.ts";

const SEEDED = seeded(1000);

/** Files of up to a dozen lines, each one of `lines` with its indent and ending varied. */
function fileOf(lines) {
  const line = fc.tuple(fc.constantFrom("", "", "", " ", "  ", "\t"), fc.constantFrom(...lines));
  return fc
    .tuple(fc.array(line, { maxLength: 12 }), fc.constantFrom("\n", "\r\n"), fc.boolean())
    .map(([parts, eol, ended]) => parts.map((part) => part.join("")).join(eol) + (ended ? eol : ""));
}

const PLAN_LINES = [
  ...[
    "### T-01 — a",
    "### t-2",
    "#### T-03 - c",
    "### **T-04** — d",
    "### M-01 — m",
    "## Tasks",
    "## Other",
    "# x",
    "### Notes",
  ],
  ...[
    "- Progress: pending",
    "* **Progress:**",
    "- Status: active",
    "- Check: c",
    "- Depends on: T-01",
    "- Exit:",
    "- Claim: x",
  ],
  ...["- Acceptance: TODO", "- Approved:", "- item", "> quote", "```", "~~~", "<!--", "-->", "---", "", "prose"],
];

function draftWith(plan) {
  const draft = draftProject(parseWorkspace("/nowhere", ""), { name: "Demo" }, { phase: "execute" });
  draft.ensureArtifact("spec");
  addEntries(draft, ENTRY_KINDS.requirement, [{ input: { text: "r", acceptance: "a" } }]);
  draft.stage("plan.md", `## Tasks\n${plan}`);
  return draft;
}

test("whatever a plan holds, it is read or refused, and a change to it lands and loses no task", () => {
  fc.assert(
    fc.property(fileOf(PLAN_LINES), (plan) => {
      const draft = draftWith(plan);
      validate(draft, "plan");
      if (attempt(() => statusOf(draft)) instanceof SpecfloError) return;
      traceProject(draft);
      const ids = () => draft.plan.allTasks.map(({ id }) => id);
      const before = ids();
      const changed = attempt(() => {
        for (const id of before) {
          startTask(draft, draft.plan.byId.get(id), { force: true });
          editEntry(draft, ENTRY_KINDS.task, id, { text: "new", check: ["one", "two"] });
          noteTask(draft, draft.plan.byId.get(id), "note");
        }
        approveAtGate(draft, "plan");
        return addEntries(draft, ENTRY_KINDS.task, [
          { input: { text: "t", acceptance: "a", check: "c", from: "REQ-01" } },
        ]);
      });
      if (changed instanceof SpecfloError) return;
      expect(ids().sort()).toEqual([...before, changed[0].id].sort());
      for (const id of before) {
        expect(draft.plan.byId.get(id)).toMatchObject({ text: "new", progress: "in_progress", checks: ["one", "two"] });
      }
    }),
    SEEDED,
  );
});

const YAML_LINES = [
  ...[
    "autonomy: safe",
    "Autonomy:",
    "test_command: |",
    "test_command: 'a' # b",
    "# test_command: null",
    "x: &a [1]",
    "y: *a",
  ],
  ...["- text: t", "from: [REQ-01]", "key: __proto__", "? k", "{a: 1}", "---", "...", "# note", "plain", '"open', ""],
];

test("whatever a config holds, a write sets its key and keeps the others, or is refused", () => {
  fc.assert(
    fc.property(fileOf(YAML_LINES), (text) => {
      const before = attempt(() => parseWorkspace("/nowhere", text));
      const update =
        before instanceof SpecfloError ? before : attempt(() => updateConfig(before, { test_command: "make" }));
      if (update instanceof SpecfloError) return;
      expect(Object.fromEntries(update.workspace.raw)).toEqual({
        ...Object.fromEntries(before.raw),
        test_command: "make",
      });
    }),
    SEEDED,
  );
});

test("whatever a batch or a ledger holds, nothing but a clear refusal is thrown", () => {
  const event = fc.record(
    {
      at: fc.constant("2027"),
      key: fc.string(),
      event: fc.constantFrom("check", "approval", "waiver", "verdict"),
      ids: fc.jsonValue(),
      checks: fc.jsonValue(),
    },
    { requiredKeys: ["at", "key", "event"] },
  );
  fc.assert(
    fc.property(fc.oneof(fileOf(YAML_LINES), fc.json()), fc.array(event), (batch, events) => {
      const draft = draftWith("");
      const added = attempt(() => addEntries(draft, ENTRY_KINDS.task, parseBatch(batch, "batch", ENTRY_KINDS.task)));
      expect(draft.plan.allTasks).toHaveLength(added instanceof SpecfloError ? 0 : added.length);
      traceProject(draft, undefined, parseEvents(events.map((line) => JSON.stringify(line))));
    }),
    SEEDED,
  );
});

test("an entry reads the same whatever labels came before it, and however its heading is spaced", () => {
  const lines = [
    "- Check: a",
    "- Check:",
    "- Check:b",
    "- **Check:** c",
    "- Checks: d",
    "* check : e",
    "  > more",
    "x",
  ];
  const lastEntry = (text) => {
    const { id, title, fields } = parseArtifact("plan", text, "plan.md").entries.at(-1);
    return { id, title, fields: fields.map(({ key, stored }) => [key, stored]) };
  };
  fc.assert(
    fc.property(fileOf(lines), fileOf(lines), (before, body) => {
      const alone = lastEntry(`###  t-2  —  Two\n${body}`);
      expect(lastEntry(`### T-01 — One\n${before}\n### T-02 — Two\n${body}`)).toEqual(alone);
    }),
    SEEDED,
  );
});
