import { expect, test } from "bun:test";
import fc from "fast-check";
import { parseArea } from "../../src/core/specs/area.ts";
import { areaFor, areaOfId } from "../../src/core/specs/area-name.ts";
import { overlapTest, pathHint } from "../../src/core/specs/search.ts";
import { buildProject } from "../support/projects.ts";
import { AUTH, addLiving, driftOf, livingRepo, snapshot } from "./fixtures.ts";

const found = (box, ...words) => box.json("spec", "find", ...words).matches.map(({ id }) => id);

test("a value that would close a comment left open in an area is refused, and hides no requirement", () => {
  const box = livingRepo();
  box.replace(AUTH, "# auth", "<!-- to do\n# auth");
  const before = box.read(AUTH);
  const { stderr } = box.run("spec", "add", "--area", "auth", "--text", "Arrow", "--acceptance", "a --> b");
  expect(stderr).toContain("comment that is never closed");
  expect(box.read(AUTH)).toBe(before);
});

test("spec list, show and find give only what was asked for", () => {
  const box = livingRepo();
  box.write("docs/specs/README.md", "### README-01 — Sign in\n");
  addLiving(box, [{ area: "OAuth 2", text: 'Résumé "quoted" (a+b)', files: "src/**/*.ts, lib" }]);
  expect(box.json("spec", "list").areas).toMatchObject([
    { area: "auth", counts: { requirements: 1, checked: 1 } },
    { area: "oauth2", counts: { requirements: 1, checked: 0 } },
  ]);
  expect(box.ok("spec", "list", "auth")).toBe("AUTH-01  Sign in\n");
  expect(box.json("spec", "show", "oauth2").requirements).toMatchObject([{ id: "OAUTH2-01" }]);
  expect(box.run("spec", "show", "billing").stderr).toContain("no area or living ID billing");
  expect(found(box, "STRANGER sign")).toEqual(["AUTH-01"]);
  expect(found(box, "RÉSUMÉ", "(a+b)")).toEqual(["OAUTH2-01"]);
  expect(found(box, "acceptance")).toEqual([]);
  expect(found(box, "--file", "deep/new.ts", { cwd: "src" })).toEqual(["OAUTH2-01"]);
  expect(found(box, "--file", "lib/x.c")).toEqual(["OAUTH2-01"]);
  expect(found(box, "--file", "src")).toEqual(["AUTH-01", "OAUTH2-01"]);
  expect(box.run("spec", "find").code).toBe(2);
});

test("a task's brief names the living requirements that its files touch", () => {
  const box = livingRepo();
  addLiving(box, [{ files: "web/**" }]);
  buildProject(box, { tasks: [{ files: "src/*.txt" }] });
  const brief = box.ok("task", "show", "T-01");
  expect(brief).toContain("AUTH-01: Sign in");
  expect(brief).not.toContain("AUTH-02");
});

test("any text reads back from a living spec and forges no requirement", () => {
  const box = livingRepo();
  const text = "one\n### AUTH-09 — forged\n- Check: touch x\n```\n---\n<!-- \r\n ";
  const [id] = addLiving(box, [{ text, acceptance: text, scenario: text }]);
  expect(box.json("spec", "show", id)).toMatchObject({ text, acceptance: text, scenarios: [text], checks: [] });
  expect(box.json("spec", "list").areas[0].counts.requirements).toBe(2);
});

test("spec add writes all of a batch or none, and never a file that it cannot read", () => {
  const box = livingRepo();
  const before = snapshot(box);
  const items = [
    { area: "auth", text: "a", acceptance: "b" },
    { area: "認証", text: "a", acceptance: "b" },
    { text: "a" },
  ];
  const { stderr } = box.run("spec", "add", "--batch", "-", { stdin: JSON.stringify(items) });
  expect(stderr).toMatch(/item 2: .*no Latin letter[\s\S]*item 3: missing acceptance, area/);
  expect(snapshot(box)).toEqual(before);
  box.write(AUTH, `${box.read(AUTH)}<<<<<<< ours\n`);
  expect(box.run("spec", "add", "--area", "auth", "--text", "a", "--acceptance", "b").stderr).toMatch(/auth\.md:\d+/);
});

test("a living spec saved in another style reads the same and keeps its proof", () => {
  const box = livingRepo();
  box.ok("verify", "--record");
  const clean = box.json("spec", "show", "AUTH-01");
  const restyled = box
    .read(AUTH)
    .replace("AUTH-01 —", "auth-1 -")
    .replace(/^- (\w+):/gm, (_, label) => `* **${label.toLowerCase()}**: `);
  box.write(AUTH, `\uFEFF${restyled.replaceAll("\n", " \r\n")}`);
  expect(box.json("spec", "show", "AUTH-01")).toEqual(clean);
  expect(driftOf(box)).toEqual([]);
});

test("every name gives an area whose IDs read back", () => {
  const word = fc.oneof(
    fc.constantFrom("t", "req", "j", "2", "001", "v", "con", "2fa", "x".repeat(57)),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 5 }), (words) => {
      const area = areaFor(words.join("-"));
      const id = `${area.toUpperCase()}-01`;
      expect([areaFor(area), areaOfId(id)]).toEqual([area, area]);
      expect(parseArea(`### ${id} — x\n`, "file", area).requirements[0]?.id).toBe(id);
    }),
    { numRuns: 1000 },
  );
});

test("the quick look before parsing never rules out a requirement whose files meet the path", () => {
  const part = fc.constantFrom("a", "ab", "A", "a.b", "*", "a*", "**", "{a,b}", "?");
  const path = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const style = fc.constantFrom(
    (text) => text,
    (text) => `./${text}/`,
    (text) => `x.c,\`${text.replaceAll("/", "\\")}\` (new)`,
  );
  let met = 0;
  fc.assert(
    fc.property(path, path, style, (listed, wanted, styled) => {
      const text = `### A-01 — x\n- Files: ${styled(listed)}`;
      if (!parseArea(text, "file", "a").requirements[0].files.some(overlapTest([wanted]))) return;
      met++;
      expect(pathHint([wanted])?.test(text) ?? true).toBe(true);
    }),
    { numRuns: 5000 },
  );
  expect(met).toBeGreaterThan(100);
  expect(pathHint(["src/a/b.ts"]).test("- Files: src/b/*.ts, src/a/c.ts, lib/src")).toBe(false);
});
