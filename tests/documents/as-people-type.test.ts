import { expect, test } from "bun:test";
import { chmodSync, lstatSync, renameSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { BRAINSTORM, DIR, PLAN, PROJECT, project, SPEC } from "../support/projects.ts";

const TASKS = [
  { check: "test -f a", milestone: "M-01" },
  { "depends-on": "T-01", milestone: "M-01", files: "a.ts" },
];
const sample = () => project({ milestones: [{ exit: ["one", "two"] }], tasks: TASKS });
const view = (box) => [
  box.json("task", "list"),
  box.json("milestone", "list"),
  box.json("task", "show", "T-02").task,
  box.json("validate", "plan"),
  box.json("status"),
];

const VARIANTS = {
  "CRLF endings": (text) => text.replaceAll("\n", "\r\n"),
  "a BOM": (text) => `\uFEFF${text}`,
  "a hyphen in headings": (text) => text.replaceAll(" — ", " - "),
  "an en dash in headings": (text) => text.replaceAll(" — ", " – "),
  "a colon in headings": (text) => text.replaceAll(" — ", ": "),
  "star bullets": (text) => text.replace(/^( *)- /gm, "$1* "),
  "bold labels": (text) => text.replace(/^- ([A-Z][a-z ]+):/gm, "- **$1:**"),
  "bold labels and no bullets": (text) => text.replace(/^- ([A-Z][a-z ]+):/gm, "**$1:**"),
  "bold labels with the colon outside": (text) => text.replace(/^- ([A-Z][a-z ]+):/gm, "- **$1**:"),
  "labels and states in capitals": (text) =>
    text.replace(/^- [A-Z][a-z ]+:|pending|^phase: \w+/gm, (word) => word.toUpperCase()),
  "short lower-case IDs": (text) => text.replace(/\b(T|M|REQ|D)-0/g, (_, prefix) => `${prefix.toLowerCase()}-`),
  "trailing spaces": (text) => text.replace(/$/gm, "  "),
  "indented fields": (text) => text.replace(/^( *- )/gm, "  $1"),
  "a check in backticks": (text) => text.replace("test -f a", "`test -f a`"),
  "no final line break": (text) => text.trimEnd(),
};

for (const [name, vary] of Object.entries(VARIANTS)) {
  test(`files with ${name} read, and take changes, like clean ones`, () => {
    const box = sample();
    const files = [PROJECT, BRAINSTORM, SPEC, PLAN];
    const clean = files.map((file) => box.read(file));
    const work = () => {
      const before = view(box);
      box.ok("task", "block", "T-01", "--reason", "two\nlines");
      box.ok("task", "edit", "T-02", "--scope", "small");
      return [before, view(box)];
    };
    const expected = work();
    for (const [index, file] of files.entries()) box.write(file, vary(clean[index]));
    expect(work()).toEqual(expected);
  });
}

test("a write changes only its own bytes, and keeps the file's mode and symlink", () => {
  const box = sample();
  const saved = `\uFEFF${box.read(PLAN).replace("- Progress: pending", "* **progress**:   pending <!-- mine -->\n- Owner: me\n\nProse.\n").replaceAll("\n", "\r\n")}`;
  box.write(PLAN, saved);
  chmodSync(box.path(PLAN), 0o640);
  renameSync(box.path(PLAN), box.path("real.md"));
  symlinkSync(box.path("real.md"), box.path(PLAN));
  box.ok("task", "start", "T-01");
  expect(box.read("real.md")).toBe(saved.replace("pending <!--", "in_progress <!--"));
  expect(statSync(box.path("real.md")).mode & 0o777).toBe(0o640);
  expect(lstatSync(box.path(PLAN)).isSymbolicLink()).toBe(true);
});

test("shelving and resuming keep the notes, comments and unknown keys of project.md", () => {
  const box = project({ phase: "brainstorm" });
  const saved = `${box.read(PROJECT).replace("status: active", "# why\nstatus: active # now\nowner:\n  - a\n  - b")}\nMy notes.\n`;
  box.write(PROJECT, saved);
  box.ok("shelve", "--reason", "a --- b");
  expect(box.json("status").shelved_reason).toBe("a --- b");
  box.ok("resume");
  expect(box.read(PROJECT)).toBe(saved);
});

test("headings in fences and comments are not entries, and a stray fence left by the Python specflo hides nothing", () => {
  const box = project({ phase: "plan", tasks: [{}, {}, {}] });
  box.replace(
    PLAN,
    "## Global",
    "```\n### T-07 — example\n- Status: active\n```\n<!--\n### T-08 — later\n-->\n## Global",
  );
  box.replace(PLAN, /- Acceptance: It works/g, "- Acceptance: ```sh\n# run it\n```");
  expect(box.json("task", "list").tasks).toMatchObject(
    [1, 2, 3].map((n) => ({ id: `T-0${n}`, implements: ["REQ-01"] })),
  );
});

const BROKEN = {
  "a duplicate ID": [(text) => text.replace("### T-02", "### t-1"), "### t-1", "also defined"],
  "a conflict marker": [(text) => text.replace("### T-02", "<<<<<<< HEAD\n### T-02"), "<<<<<<<", "specflo repair"],
  "invalid UTF-8": [
    (text) => Buffer.from(text.replaceAll("—", "-").replace("task 2", "caf\xe9"), "latin1"),
    "caf",
    "UTF-8",
  ],
};

for (const [name, [damage, marker, cause]] of Object.entries(BROKEN)) {
  test(`${name} is an error that names file and line, and the file is left alone`, () => {
    const box = sample();
    box.write(PLAN, damage(box.read(PLAN)));
    const saved = box.read(PLAN);
    const place = `${PLAN}:${saved.split("\n").findIndex((line) => line.includes(marker)) + 1}:`;
    const refusal = box.run("task", "start", "T-01");
    expect(refusal).toMatchObject({ code: 1, stdout: "" });
    expect(refusal.stderr).toContain(place);
    expect(refusal.stderr).toContain(cause);
    expect(box.json("validate", "plan").issues[0]).toContain(place);
    expect(box.json("status").error).toContain(place);
    expect(box.read(PLAN)).toBe(saved);
  });
}

test("an artifact over 32 MiB is refused", () => {
  const box = sample();
  truncateSync(box.path(PLAN), 32 * 1024 * 1024 + 1);
  expect(box.run("task", "list").stderr).toContain("32 MiB");
});

test("one broken project does not break list", () => {
  const box = project({ phase: "brainstorm", files: { [`${DIR}-bad/project.md`]: "---\nphase: soon\n---\n" } });
  const { projects, broken } = box.json("list");
  expect(projects.map(({ slug }) => slug)).toEqual(["demo"]);
  expect(broken).toEqual([{ slug: "demo-bad", error: expect.stringContaining("project.md:2: phase must be") }]);
});

test("a project.md whose lines end in CR alone is refused for that cause", () => {
  const box = project({ phase: "brainstorm" });
  box.replace(PROJECT, /\n/g, "\r");
  expect(box.run("next").stderr).toContain("project.md:1: its lines end in CR alone");
});

test("a no-break space after a key of the config is named, with its own line", () => {
  const box = project({ phase: "brainstorm" });
  box.write(".specflo/config.yaml", "# Ours\nprojects_dir:\u00a0docs/projects\n\n# Now\nactive_project: demo\n");
  expect(box.run("next").stderr).toContain("config.yaml:2: invalid YAML: a no-break space follows the colon");
});

test("a batch that was pasted or saved awry is refused for its real cause", () => {
  const box = project({ phase: "brainstorm" });
  const refusal = (stdin) => box.run("decision", "add", "--batch", "-", { stdin }).stderr;
  expect(refusal("\n```yaml\n- text: a\n  rationale: b\n```\n")).toContain(
    "stdin:2: invalid YAML: it is wrapped in a code fence",
  );
  expect(refusal('// Ours\n[\n  { "text": "a" }\n]\n')).toContain("stdin:1: invalid YAML: a comment starts with //");
  expect(refusal("- text: a\n\trationale: b\n")).toContain("stdin:2: invalid YAML: it is indented with a tab");
  expect(refusal("- text: a\r  rationale: b\r")).toContain("CR alone");
  expect(refusal('[\n\t{ "text": "a" \n]\n')).toContain("invalid YAML");
});
