import { expect, test } from "bun:test";
import { machine, SKILL_NAMES } from "./machine.ts";

const PHASE_SKILLS = ["brainstorm", "spec", "plan", "execute"].map((phase) => `specflo-${phase}`);
const bytes = (texts) => Buffer.byteLength(texts.join(""));

function installed(options) {
  const box = machine([".claude"], options);
  box.ok("skills", "install");
  return { box, textOf: (name) => box.read(box.at(`.claude/skills/${name}/SKILL.md`)) };
}

test("the phase skills, as installed, take at most 10,000 bytes, and 14,000 with the guide", () => {
  const { box, textOf } = installed();
  box.ok("new", "Order export");
  const texts = PHASE_SKILLS.map(textOf);
  expect(bytes(texts)).toBeLessThanOrEqual(10_000);
  expect(bytes([...texts, box.ok("guide")])).toBeLessThanOrEqual(14_000);
});

test("each skill is named for its folder and opens with its trigger, in 1,500 bytes of descriptions in all", () => {
  const { textOf } = installed();
  const headers = SKILL_NAMES.map((name) => Bun.YAML.parse(textOf(name).split("---\n")[1]));
  expect(headers.map(({ name }) => name)).toEqual(SKILL_NAMES);
  const descriptions = headers.map(({ description }) => description);
  expect(descriptions.filter((description) => !/^Use (when|to|for) /.test(description))).toEqual([]);
  expect(bytes(descriptions)).toBeLessThanOrEqual(1500);
});

test("the examples in the skills, run as written, take a project to the execute phase", () => {
  const { box, textOf } = installed({ git: true });
  box.ok("new", "Order export");
  for (const name of ["specflo-research", ...PHASE_SKILLS.slice(0, 3)]) {
    for (const [, code] of textOf(name).matchAll(/^```sh\n(.*?)^```/gms)) {
      expect(box.exec("sh", "-ec", code.replaceAll('"..."', '"Some prose."'))).toMatchObject({ code: 0 });
    }
    if (PHASE_SKILLS.includes(name)) box.ok("advance");
  }
  expect(box.json("status")).toMatchObject({ phase: "execute", progress: { total: 2 } });
});
