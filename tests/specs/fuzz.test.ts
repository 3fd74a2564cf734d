import { expect, test } from "bun:test";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import fc from "fast-check";
import { attempt, SpecfloError } from "../../src/core/errors.ts";
import { ProjectFiles } from "../../src/core/projects/project-files.ts";
import { validate } from "../../src/core/projects/validate.ts";
import { parseArea } from "../../src/core/specs/area.ts";
import { LivingDraft } from "../../src/core/specs/area-edits.ts";
import { detect } from "../../src/core/specs/import/detect.ts";
import { livingRequirements } from "../../src/core/specs/store.ts";
import { importAll } from "../../src/core/workflow/import.ts";
import { statusOf } from "../../src/core/workflow/status.ts";
import { loadWorkspace } from "../../src/core/workspace/workspace.ts";
import { asWindowsSaves, mistyped, seeded, trickyText } from "../support/fuzz.ts";
import { scratch } from "../support/sandbox.ts";
import { SOURCES } from "./fuzz-sources.ts";

function workspaceOf(root, files) {
  rmSync(join(root, "docs"), { recursive: true, force: true });
  for (const [path, text] of Object.entries({ ".specflo/config.yaml": "", ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return loadWorkspace(root);
}

const MARKDOWN_STRAYS = [
  ...[
    "```",
    "~~~",
    "<!--",
    "-->",
    "<!-- a --> b",
    "---",
    "",
    "prose",
    "> quote",
    "# Title",
    "## Other",
    "### Deep",
    "####",
  ],
  ...["### AUTH-07 — forged", "### T-07 — forged", "### REQ-07 — forged", "- Check: forged", "- Status: removed"],
];

const AREA = `---
specflo: living-spec
highest_id: 3
---

# auth

## Requirements

### AUTH-01 — One
- Acceptance: first
  > and more
- Scenario: Given a, then b
- Check: run one
- Files: src/a.ts
- Proven: 2030-01-01 text:1 code:2

A note of mine.

### AUTH-02 — Two
- Acceptance: second
- Check: run two
`;

const said = ({ text, acceptance, scenarios, checks, files }) => ({ text, acceptance, scenarios, checks, files });

test("whatever an area holds, it is read or refused, and any text added or changed reads back and harms no other", () => {
  const root = scratch();
  const value = trickyText.filter((text) => text.trim() !== "");
  const statement = fc.record({
    text: value,
    acceptance: value,
    scenarios: fc.array(value, { maxLength: 2 }),
    checks: fc.constant(["make"]),
    files: fc.constant(["src/b.ts"]),
  });
  const property = fc.property(mistyped(AREA, MARKDOWN_STRAYS), statement, fc.boolean(), (typed, wanted, windows) => {
    const read = (text) => attempt(() => parseArea(text, "auth.md", "auth").requirements.map(said));
    const before = read(typed);
    if (before instanceof SpecfloError) return expect(read(asWindowsSaves(typed))).toBeInstanceOf(SpecfloError);
    expect(read(asWindowsSaves(typed))).toEqual(before);
    const draft = new LivingDraft(workspaceOf(root, { "docs/specs/auth.md": windows ? asWindowsSaves(typed) : typed }));
    const edits = attempt(() => {
      const [first] = draft.area("auth")?.requirements ?? [];
      if (first) draft.modify(first, wanted, []);
      draft.add("auth", wanted);
      return draft.edits();
    });
    if (edits instanceof SpecfloError) return expect(typed).not.toBe(AREA);
    expect(read(edits[0].text)).toEqual([...before.map((old, at) => (at === 0 ? wanted : old)), wanted]);
    expect(edits[0].text.includes("A note of mine.")).toBe(typed.includes("A note of mine."));
  });
  fc.assert(property, seeded(150));
});

test.each(Object.keys(SOURCES))("whatever %s's files hold, what is reported as imported is there, whole", (format) => {
  const root = scratch();
  const clean = SOURCES[format];
  const strays = [...MARKDOWN_STRAYS, ...Object.values(clean).flatMap((text) => text.split("\n"))];
  const tree = fc.record(
    Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, mistyped(text, strays)])),
  );
  const property = fc.property(tree, (files) => {
    workspaceOf(root, Object.fromEntries(Object.entries(files).map(([path, text]) => [path, asWindowsSaves(text)])));
    const fromWindows = importAll(root, detect(root, format), true);
    const workspace = workspaceOf(root, files);
    const report = importAll(root, detect(root, format), false);
    expect(fromWindows).toEqual(report);
    const living = livingRequirements(workspace);
    expect(living).toHaveLength(report.areas[0]?.requirements ?? 0);
    expect(report.projects.length + report.failed.length).toBeGreaterThan(0);
    for (const { slug, source, requirements, tasks, decisions } of report.projects) {
      const project = new ProjectFiles(workspace, slug);
      const entries = [project.requirements, project.plan?.tasks ?? [], project.decisions];
      expect(entries.map((list) => list.length)).toEqual([requirements, tasks, decisions]);
      expect([...living, ...entries[0], ...entries[1]].flatMap(({ checks }) => checks)).toEqual([]);
      statusOf(project);
      validate(project, "spec");
      for (const [path, text] of Object.entries(files).filter(([path]) => path.startsWith(source))) {
        expect(project.text(`source${path.slice(source.length).replaceAll("/", "-")}`)).toBe(text);
      }
    }
    const again = importAll(root, detect(root, format), true);
    expect([again.areas, again.projects]).toEqual([[], []]);
  });
  fc.assert(property, seeded(25));
});
