import { expect, test } from "bun:test";
import fc from "fast-check";
import { parse } from "yaml";
import { fieldValue } from "../../src/core/documents/document.ts";
import { editMapping, yamlScalar } from "../../src/core/documents/yaml-edit.ts";
import { readMapping } from "../../src/core/documents/yaml-read.ts";
import { addEntries } from "../../src/core/projects/add-entries.ts";
import { editEntry } from "../../src/core/projects/edit-entry.ts";
import { ENTRY_KINDS } from "../../src/core/projects/entry-kinds.ts";
import { proseOf, setProse } from "../../src/core/projects/prose.ts";
import { draftProject } from "../../src/core/workflow/lifecycle.ts";
import { parseWorkspace } from "../../src/core/workspace/workspace.ts";
import { PLAN, project } from "../support/projects.ts";

const PIECES = [
  ...[
    "\n",
    "\n\n",
    "\r\n",
    "\r",
    " ",
    "  ",
    "\t",
    "\u00a0",
    "\u2028",
    "\uFEFF",
    "\x1b[31m",
    "—",
    "-",
    "> ",
    ">",
    "#",
    "`",
    "**",
  ],
  ...[
    "```",
    "~~~",
    "---",
    "<!--",
    "-->",
    " <!-- json -->",
    "<!-- quoted -->",
    '"',
    "'",
    "\\",
    ": ",
    "word",
    "日本語",
    "😀",
  ],
  ...[
    "### T-09 — Forged",
    "## Tasks",
    "## Open questions",
    "- Progress: done",
    "  - item",
    "<<<<<<< HEAD",
    "1",
    "null",
  ],
];
const text = fc.oneof(
  { weight: 4, arbitrary: fc.array(fc.constantFrom(...PIECES), { maxLength: 7 }).map((parts) => parts.join("")) },
  fc.string({ unit: "binary", maxLength: 12 }),
);
const filled = text.filter((value) => value.trim() !== "" && !value.includes("\0"));
const SEEDED = { seed: 20270102, numRuns: Number(process.env.SPECFLO_TEST_RUNS ?? 1500) };

function planDraft(name, crlf) {
  const draft = draftProject(parseWorkspace("/nowhere", ""), { name, slug: "demo" });
  for (const artifact of ["spec", "plan"]) draft.ensureArtifact(artifact);
  if (crlf) draft.stage("plan.md", draft.text("plan.md").replaceAll("\n", "\r\n"));
  addEntries(draft, ENTRY_KINDS.requirement, [{ input: { text: "r", acceptance: "a" } }]);
  return draft;
}

test("any text in any field reads back exactly and forges no entry, added or edited, under LF or CRLF", () => {
  fc.assert(
    fc.property(text, text, filled, filled, fc.boolean(), (title, acceptance, check, other, crlf) => {
      const draft = planDraft(other, crlf);
      const input = { text: title, acceptance, check: [check, other], verify: other, from: "REQ-01" };
      addEntries(draft, ENTRY_KINDS.milestone, [{ input: { text: title, exit: [check, other] } }]);
      addEntries(draft, ENTRY_KINDS.task, [{ input }, { input: { ...input, text: "", acceptance: "", check: "c" } }]);
      editEntry(draft, ENTRY_KINDS.task, "T-02", input);
      addEntries(draft, ENTRY_KINDS.decision, [{ input: { text: title, rationale: other } }]);

      expect(draft.project.name).toBe(other);
      expect(draft.plan.milestones).toMatchObject([{ title, exitItems: [check, other] }]);
      expect(draft.decisions).toMatchObject([{ text: title, acceptance: other }]);
      const task = { text: title, acceptance, checks: [check, other], progress: "pending" };
      expect(draft.plan.allTasks).toMatchObject([task, task]);
      expect(fieldValue(draft.plan.tasks[0].entry, "verify")).toBe(other);
    }),
    SEEDED,
  );
});

test("any prose reads back as set, less blank edges, and neither adds nor hides an entry", () => {
  const tidy = (prose) =>
    prose
      .replaceAll("\r\n", "\n")
      .replace(/^\s*\n/, "")
      .trimEnd();
  fc.assert(
    fc.property(text, text, fc.boolean(), (before, after, crlf) => {
      const draft = planDraft("Demo", crlf);
      setProse(draft, "plan", "Approach", after);
      setProse(draft, "plan", "Approach", before);
      addEntries(draft, ENTRY_KINDS.task, [{ input: { text: "t", acceptance: "a", check: "c", from: "REQ-01" } }]);
      setProse(draft, "plan", "Open questions", after);
      expect(draft.plan.allTasks.map(({ id }) => id)).toEqual(["T-01"]);
      expect(proseOf(draft.plan.document, "Approach")).toBe(tidy(before));
      expect(proseOf(draft.plan.document, "Open questions")).toBe(tidy(after));
    }),
    SEEDED,
  );
});

test("the fast YAML reader and the comment-keeping writer agree on every value", () => {
  fc.assert(
    fc.property(fc.oneof(text, fc.integer(), fc.boolean()), (value) => {
      const yaml = editMapping("# note\nkey: old # why\nother: 1\n", { key: yamlScalar(value) }, { file: "f" }, "\n");
      expect(parse(yaml)).toEqual({ key: value, other: 1 });
      expect(Object.fromEntries(readMapping(yaml, { file: "f" }))).toEqual({ key: value, other: 1 });
      expect(yaml).toEndWith(" # why\nother: 1\n");
      expect(yaml).not.toContain("---");
    }),
    SEEDED,
  );
});

test("a value that starts with a dash and holds a fence and a heading comes through the binary whole", () => {
  const box = project({ phase: "plan", tasks: [] });
  const value = "- first\n```sh\n### T-09 — forged\n- Progress: done";
  for (const _ of [1, 2])
    box.ok("task", "add", "--text", value, "--acceptance", value, "--verify", "v", "--from", "REQ-01");
  box.ok("task", "note", "T-02", "- a point");
  expect(box.json("task", "list").tasks.map(({ id }) => id)).toEqual(["T-01", "T-02"]);
  expect(box.json("task", "show", "T-02").task).toMatchObject({ text: value, acceptance: value, progress: "pending" });
  expect(box.read(PLAN)).toContain("[Note] - a point");
  // The Python specflo toggles a fence on any line that starts with backticks once trimmed.
  expect(box.read(PLAN)).not.toMatch(/^\s*```/m);
});

test("a field over 64 KiB is refused, and one at the limit is kept", () => {
  const box = project({ phase: "brainstorm" });
  expect(box.run("decision", "add", "--text", "x".repeat(65537)).stderr).toContain("64 KiB");
  box.ok("decision", "add", "--text", "x".repeat(65536));
  expect(box.json("decision", "list").decisions.map(({ text }) => text.length)).toEqual([10, 65536]);
});
