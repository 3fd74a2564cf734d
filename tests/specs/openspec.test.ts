import { expect, test } from "bun:test";
import { renameSync, symlinkSync } from "node:fs";
import { finish, passReview } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { addLiving, completeProject, snapshot } from "./fixtures.ts";

const block = (name, text, ...scenarios) =>
  [
    `### Requirement: ${name}`,
    text,
    ...scenarios.map((title) => `#### Scenario: ${title}\n- **WHEN** it is due\n- **THEN** it rings`),
    "",
  ].join("\n");

const STANDING = `# bells Specification
## Purpose
When the tower rings.
## Requirements
${block("Hours", "It SHALL ring each hour.", "Noon", "Midnight")}
### Divider
\`\`\`md
### Requirement: Only an example
\`\`\`
${block("Quarters", "It SHALL chime quarters.", "First")}${block("Rope", "It SHALL have a rope.", "Pull")}${block("Muffle", "It SHALL be muffled.", "Mourning")}`;

const CHANGE = "openspec/changes/quiet-nights";
const DELTA = `${CHANGE}/specs/tower/bells/spec.md`;
const TREE = {
  "openspec/config.yaml": "schema: spec-driven\n",
  "openspec/specs/tower/bells/spec.md": STANDING,
  [`${CHANGE}/proposal.md`]: "## Why\nThe street sleeps. TODO\n## What Changes\n- Less noise\n",
  [`${CHANGE}/design.md`]: "## Decisions\n### Use a timer\nIt is cheap.\n",
  [`${CHANGE}/test-report.md`]: "Run `touch ran`.\n",
  [`${CHANGE}/tasks.md`]:
    "## 1. Build\n- [x] 1.1 Fit it\n  * [X] 1.2 Wire it\n## 2. Try\n+ [ ] 2.1 Run `touch ran`\n```\n- [ ] 9 Example\n```\n",
  [DELTA]: [
    "## RENAMED Requirements\n* FROM: `### Requirement: Quarters`\n+ TO: `### Requirement: Chimes`",
    `## MODIFIED Requirements\n${block("Hours", "It SHALL ring by day.", "Noon")}`,
    `## added requirements\n${block("Timer", "It SHALL have a timer.", "Dusk")}`,
    "## REMOVED Requirements\n* `### Requirement: Rope`",
    `## ADDED Requirements\n${block("Lamp", "It SHALL glow.", "Night")}`,
  ].join("\n"),
  "openspec/changes/archive/2030-01-05-first-bell/tasks.md": "- [x] 1.1 Cast it\n",
  "openspec/changes/archive/2030-01-05-first-bell/specs/tower/bells/spec.md": `## ADDED Requirements\n${block("Hours", "Old.", "Noon")}`,
};

function complete(box) {
  finish(box, "T-03");
  passReview(box);
  box.ok("advance");
}

test("an OpenSpec tree comes in whole, only once, and a change is carried on to its archive", () => {
  const box = sandbox({ files: TREE });
  const [before, source] = [snapshot(box), snapshot(box, "openspec")];
  const planned = box.json("import", "--dry-run");
  expect(snapshot(box)).toEqual(before);
  const { counts, projects } = box.json("import");
  expect(counts).toEqual(planned.counts);
  expect(counts).toMatchObject({
    living_requirements: 4,
    living_scenarios: 5,
    decisions: 1,
    requirements: 6,
    tasks: 4,
    done: 3,
  });
  expect(projects[0].missing).toContain("REQ-01 leaves out scenarios of TOWER-BELLS-01, which are kept.");
  expect(box.json("status")).toMatchObject({ phase: "execute", proof: { attested: 2 } });
  expect(box.json("list", "--archived").projects).toMatchObject([{ slug: "2030-01-05-first-bell" }]);
  expect(box.ok("doc", "show", "source-test-report")).toBe(TREE[`${CHANGE}/test-report.md`]);
  expect(box.ok("spec", "show", "tower-bells")).toContain("When the tower rings.");
  expect(
    box.json("trace").entries.flatMap(({ kind, from, checks }) => (kind === "task" ? [...from, ...checks] : [])),
  ).toEqual([]);

  complete(box);
  box.ok("archive");
  const living = box.json("spec", "show", "tower-bells").requirements;
  expect(living.map(({ id, text, scenarios }) => `${id.slice(-2)} ${text} ${scenarios.length}`)).toEqual([
    "01 Hours 2",
    "02 Chimes 1",
    "04 Muffle 1",
    "05 Timer 1",
    "06 Lamp 1",
  ]);
  expect(living[0].acceptance).toBe("It SHALL ring by day.");
  const after = snapshot(box);
  expect(box.ok("import")).toContain("Nothing new");
  expect(snapshot(box)).toEqual(after);
  expect(snapshot(box, "openspec")).toEqual(source);
  expect(box.exists("ran")).toBe(false);
});

test("files saved with CRLF and a BOM import as clean ones do", () => {
  const saved = Object.fromEntries(
    Object.entries(TREE).map(([path, text]) => [path, `\uFEFF${text.replaceAll("\n", "\r\n")}`]),
  );
  const [clean, windows] = [TREE, saved].map((files) => {
    const box = sandbox({ files });
    box.ok("import");
    return ["specs/tower-bells.md", "projects/quiet-nights/spec.md", "projects/quiet-nights/plan.md"].map((file) =>
      box.read(`docs/${file}`),
    );
  });
  expect(windows).toEqual(clean);
});

test("a misspelt operation heading stops that change with its line, and the rest comes in", () => {
  const box = sandbox({ files: TREE });
  box.replace(DELTA, "MODIFIED", "MODIFED");
  const { code, stderr } = box.run("import", "openspec");
  expect([code, stderr]).toEqual([1, expect.stringContaining(`${DELTA}:5: this requirement is under no ADDED`)]);
  expect(box.json("list").projects).toEqual([]);
  box.replace(DELTA, "MODIFED", "MODIFIED");
  expect(box.json("import").counts).toMatchObject({ areas: 0, projects: 1 });
});

test("a misspelt name in REMOVED or MODIFIED is reported at import and at archive, and changes no other requirement", () => {
  const box = sandbox({ files: TREE });
  box.replace(DELTA, "Requirement: Rope", "Requirement: Roap");
  box.replace(DELTA, "Requirement: Hours", "Requirement: Huors");
  expect(box.ok("import")).toMatch(/modifies "Huors", which is not in[\s\S]*removes "Roap", which is not in/);
  complete(box);
  expect(box.run("archive").stderr).toMatch(/added as new[\s\S]*nothing is removed/);
  const titles = box.json("spec", "list", "tower-bells").requirements.map(({ text }) => text);
  expect(titles).toEqual(["Hours", "Chimes", "Rope", "Muffle", "Huors", "Timer", "Lamp"]);
});

test("adding a name that the living spec words otherwise does not replace it unasked", () => {
  const box = sandbox({ files: TREE });
  box.replace(DELTA, "Requirement: Lamp", "Requirement: Muffle");
  box.ok("import");
  complete(box);
  expect(box.run("archive").stderr).toMatch(/It SHALL be muffled[\s\S]*It SHALL glow/);
});

test("a linked delta is read, but no link out of the source and no hidden file is copied", () => {
  const box = sandbox({ files: { ...TREE, [`${CHANGE}/.env`]: "private words", "../outside.md": "private words" } });
  renameSync(box.path(DELTA), box.path("delta.md"));
  symlinkSync(box.path("delta.md"), box.path(DELTA));
  symlinkSync(box.path("../outside.md"), box.path(`${CHANGE}/notes.md`));
  symlinkSync(box.path(CHANGE), box.path(`${CHANGE}/loop`));
  const { stdout, stderr } = box.run("import", "--json");
  expect(JSON.parse(stdout).projects[0].counts.requirements).toBe(5);
  expect(stderr).toMatch(/\.env is hidden[\s\S]*leads out of the source/);
  expect(Object.values(snapshot(box, "docs")).join()).not.toContain("private words");
});

test("a delta that is imported after its requirement has changed here does not undo that change", () => {
  const box = sandbox({ files: TREE });
  box.ok("import", "openspec/specs");
  completeProject(box, "Louder", [{ text: "Hours", acceptance: "It SHALL ring twice.", modifies: "TOWER-BELLS-01" }]);
  box.ok("archive");
  expect(box.ok("import")).toContain("REQ-01 was written against another wording of TOWER-BELLS-01");
  complete(box);
  const { code, stderr } = box.run("archive");
  expect([code, stderr]).toEqual([1, expect.stringMatching(/ring twice[\s\S]*ring by day/)]);
});

test("a standing requirement whose title is taken by other words is reported and kept as prose", () => {
  const box = sandbox({
    files: { "openspec/specs/bells/spec.md": block("Hours", "It SHALL ring each hour.", "Noon") },
  });
  addLiving(box, [{ area: "bells", text: "Hours", acceptance: "Ours" }]);
  expect(box.run("import").stderr).toContain("other words under the title of BELLS-01");
  expect(box.json("spec", "show", "BELLS-01").acceptance).toBe("Ours");
  expect(box.read("docs/specs/imported/openspec-specs-bells-spec.md")).toContain("ring each hour");
});

test("two capabilities that share an area's name both keep their prose", () => {
  const spec = (purpose) =>
    `## Purpose\n${purpose}\n## Requirements\n${block(purpose.slice(0, 3), "It SHALL.", "Now")}`;
  const files = {
    "openspec/specs/a-b/spec.md": spec("One purpose"),
    "openspec/specs/a/b/spec.md": spec("Two purposes"),
  };
  const box = sandbox({ files });
  box.ok("import");
  const kept = Object.values(snapshot(box, "docs")).join();
  for (const purpose of ["One purpose", "Two purposes"]) expect(kept).toContain(purpose);
});
