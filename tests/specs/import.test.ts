import { expect, test } from "bun:test";
import { add, finish, passReview } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { snapshot } from "./fixtures.ts";

const links = (box) =>
  box
    .json("trace")
    .entries.flatMap(({ kind, from, depends_on, progress }) =>
      kind === "task" ? `${progress} ${from} <${depends_on}>` : [],
    );

const SPECKIT = {
  ".specify/memory/constitution.md": "# Principles\n",
  "specs/002-tides/spec.md": `# Feature Specification: Tides
**Created**: 2030-02-03
## Clarifications
- Q: Which port? → A: The nearest
<!--
- **FR-009**: A template's example
-->
### User Story 1 – See the tide (Priority: P1)
A sailor looks.

**Independent Test**: Open the chart.

**Acceptance Scenarios**:

1. **Given** a port, **When** I look,
   **Then** I see the tide
2. **Given** none, **Then** I am asked

### Functional Requirements
- **FR-001**: It MUST show metres. [NEEDS CLARIFICATION: feet too?]
`,
  "specs/002-tides/research.md": "## R1. Source\n- **Decision**: Harmonic tables\n- **Rationale**: They work offline\n",
  "specs/002-tides/checklists/requirements.md": "- [ ] Not a task\n",
  "specs/002-tides/tasks.md": `## Phase 1: Setup
- [X] T001 Make the folder

**Checkpoint**: It builds
## Phase 2: Chart
- [x] T-005 [P] [US1] Draw it, as FR-001 asks
- [ ] T007 [US1] [US4] Label it (depends on T001, T005)
  - **Files**: \`src/label.ts\` (create)
  - **AC**: Each peak has a time
## Notes
- [P] tasks touch different files
`,
};

test("a spec-kit feature keeps its stories, decisions, links and done marks, and can be finished", () => {
  const box = sandbox({ files: SPECKIT });
  const [feature] = box.json("import").projects;
  expect(feature).toMatchObject({
    slug: "002-tides",
    phase: "execute",
    counts: { requirements: 2, scenarios: 2, tasks: 3, prose_files: 4 },
  });
  expect(feature.missing).toEqual([
    "T-03 cites US4, which the source does not define.",
    "No requirement is named by T-01.",
  ]);
  expect(links(box)).toEqual(["done  <>", "done REQ-01,REQ-02 <>", "pending REQ-01 <T-01,T-02>"]);
  expect(box.json("decision", "list").decisions.map(({ text }) => text)).toEqual([
    "The nearest",
    "Source: Harmonic tables",
  ]);
  expect(box.json("task", "show").task).toMatchObject({
    acceptance: "Each peak has a time",
    files: "src/label.ts",
    notes: [],
  });
  expect(box.json("milestone", "show", "M-01").exit_items).toEqual(["It builds"]);
  expect(box.ok("doc", "show", "spec", "Open questions")).toContain("feet too?");
  expect(box.read("docs/specs/imported/speckit-memory-constitution.md")).toBe("# Principles\n");

  box.ok("task", "edit", "T-03", "--check", "test -d specs");
  finish(box, "T-03");
  passReview(box);
  box.ok("advance");
  box.ok("archive");
  expect(box.json("spec", "show", "TIDES-01")).toMatchObject({
    checks: ["test -d specs"],
    scenarios: ["Given a port, When I look,\nThen I see the tide", "Given none, Then I am asked"],
  });
});

test("a gap is a warning only on an entry that was imported", () => {
  const box = sandbox({ files: SPECKIT });
  box.ok("import");
  expect(box.json("validate", "plan").warnings.join()).toContain("T-01 has no requirement");
  expect(box.run("validate", "plan").code).toBe(0);
  add(box, "requirement", [{}]);
  expect(box.json("validate", "plan").issues).toEqual([expect.stringContaining("No task implements REQ-03")]);
});

const KIRO = {
  "../old/.kiro/specs/kiln/requirements.md": `## Wymagania
### 要件1: Heat
**Historyjka:** I want it hot
#### Kryteria
1. WHEN it is lit THEN it SHALL warm
2. WHEN it is hot THEN it SHALL hold
### Requirement 2
**User Story:** I want it safe
1. WHEN it is too hot THEN it SHALL stop
### Requirement 3 - Log
1. It SHALL log
`,
  "../old/.kiro/specs/kiln/tasks.md": `- [ ] 1. Build
- [~] 1.1 (P) Burner
  - _Wymagania: 1.2_
  - [ ]* 1.2 Tests
    - _Requirements: 1.1-3.1_
- [ ] 2. Guard
  - _Requirements: 2.1-3_
  - _Depends: 1.1_
`,
  "../old/.kiro/specs/crack/bugfix.md": `### Current Behavior (Defect)
1.1 WHEN it cools THEN it cracks
### Expected Behavior (Correct)
2.1 WHEN it cools THEN it SHALL hold

2.2 WHEN it is opened THEN it SHALL hold
### Unchanged Behavior (Regression Prevention)
3.1 It SHALL CONTINUE TO fire
`,
};

test("Kiro specs come in from another folder, in any language, with no path of this machine", () => {
  const box = sandbox({ files: KIRO });
  expect(box.json("import", "kiro", "../old/.kiro/specs/kiln").projects).toMatchObject([
    { slug: "kiln", phase: "plan", counts: { requirements: 3, scenarios: 4, tasks: 4, done: 0 } },
  ]);
  expect(links(box)).toEqual([
    "pending  <T-02>",
    "pending REQ-01 <>",
    "pending REQ-01,REQ-02,REQ-03 <>",
    "pending REQ-02 <T-02>",
  ]);
  box.ok("advance");
  expect(box.ok("next")).toContain("T-02 (Burner)");
  expect(box.json("import", "../old").projects).toMatchObject([
    { slug: "crack", phase: "spec", counts: { requirements: 2, scenarios: 3 } },
  ]);
  expect(Object.values(snapshot(box, "docs")).join()).not.toContain(box.base);
});

test("Kiro headings need no mark before their title, `Validates` is a link, and an estimate is none", () => {
  const files = {
    ".kiro/specs/kiln/requirements.md":
      "### Requirement 1 Heat\n1. It SHALL warm\n### Requirement 2 (MVP)\n1. It SHALL stop\n",
    ".kiro/specs/kiln/tasks.md":
      "- [ ] 1. Test\n  - **Validates: Requirements 2.1**\n- [ ] 2. Tidy\n  - _Estimate: 1_\n",
  };
  const box = sandbox({ files });
  expect(box.json("import").counts).toMatchObject({ requirements: 2, scenarios: 2 });
  expect(links(box)).toEqual(["pending REQ-02 <>", "pending  <>"]);
});

const assertion = (spec, id, keys) => [
  `specs/${spec}/assertions/${id}.md`,
  `---\nid: ${id}\nparent: ${spec}\n${keys}\n---\n# ${id}: yes\n## What Must Be True\nIt holds\n## Success Criteria\n- Seen\n`,
];

test("Spekk assertions keep their priority and dependencies, and drafts stay unready", () => {
  const box = sandbox({
    files: Object.fromEntries([
      ["specs/mail/mail.md", "---\nid: mail\npriority: 1\nnote: not: yaml\n---\n# Mail\n"],
      assertion("mail", "a", "status: done"),
      assertion("mail", "b", "status: draft\npriority: 1"),
      assertion("mail", "c", "status: failed\npriority: 3\ndepends-on: a"),
      assertion("mail", "d", "priority: 2\nanchors:\n  - src/d.ts\n  - src/e.ts"),
      assertion("mail", "e", "priority: 1\ndepends-on: z"),
      ["specs/post/post.md", "---\nid: post\nstatus: draft\n---\n# Post\n"],
      assertion("post", "z", "priority: 1"),
    ]),
  });
  box.ok("new", "Mail");
  expect(box.json("import").projects).toMatchObject([
    { slug: "mail-2", phase: "execute", missing: ["e depends on z, which is not in this spec."] },
    { slug: "post", phase: "spec" },
  ]);
  expect(box.json("list").active_project).toBe("mail");
  box.ok("switch", "mail-2");
  expect(links(box)).toEqual([
    "done REQ-01 <>",
    "blocked REQ-02 <>",
    "pending REQ-03 <T-01>",
    "pending REQ-04 <>",
    "blocked REQ-05 <>",
  ]);
  expect(box.json("status").progress.next_actionable).toEqual(["T-04", "T-03"]);
  expect(box.json("task", "show").task.files).toBe("src/d.ts, src/e.ts");
  expect(box.json("requirement", "list").requirements[0].acceptance).toBe("It holds\n\n- Seen");
});

test("import says so when there is nothing of that format", () => {
  const box = sandbox({ files: SPECKIT });
  expect(box.run("import", "kiro").stderr).toContain("Found no kiro files");
  expect(box.run("import", "nowhere").stderr).toContain("is no folder");
  expect(box.run("import", "jira", ".").code).toBe(2);
});
