import { expect, test } from "bun:test";
import { add, finish, project } from "../support/projects.ts";

const sample = () =>
  project({
    git: true,
    decisions: [{}, {}],
    requirements: [{ from: "D-01", text: 'Say "hi"] --> x' }, {}],
    tasks: [{ check: "test -d docs" }, { from: "REQ-02", "depends-on": "T-01" }, { from: "REQ-02", check: "false" }],
  });

test("trace follows a decision to its evidence, and names orphans and links to superseded entries", () => {
  const box = sample();
  finish(box, "T-01");
  expect(box.json("trace").orphans).toEqual([
    { id: "D-02", lacks: "requirement" },
    { id: "REQ-02", lacks: "decision" },
  ]);
  const one = box.json("trace", "d-1");
  expect(one.dependents).toEqual(["REQ-01", "T-01", "T-02"]);
  expect(one.entries[2]).toMatchObject({
    id: "T-01",
    proof: "proven",
    checks: [{ evidence: { passed: true, commit: box.git("rev-parse", "HEAD") } }],
  });
  expect(box.ok("decision", "add", "--text", "New", "--supersedes", "D-01")).toContain("REQ-01, T-01, T-02");
  expect(box.json("trace").superseded_links).toEqual([{ id: "REQ-01", to: "D-01", superseded_by: "D-03" }]);
});

test("text cannot break out of a Mermaid label", () => {
  const diagram = sample().ok("trace", "--format", "mermaid");
  expect(diagram).toContain('REQ_01["REQ-01 Say #34;hi#34;#93; --#62; x"]\n  D_01 --> REQ_01\n');
});

test("the reviewer's brief holds the requirements, commits, evidence, waivers, late tasks and the last findings", () => {
  const box = sample();
  const base = box.git("rev-parse", "--short=12", "HEAD");
  finish(box, "T-01");
  box.ok("task", "start", "T-03");
  box.ok("task", "done", "--waive", "No device");
  add(box, "task", [{}]);
  box.commit("Work");
  box.ok("review", "start");
  box.ok("review", "done", "--verdict", "changes-requested", "--file", "-", { stdin: "Off by one" });
  box.ok("review", "start");
  const brief = box.ok("review", "brief");
  const range = `${base}..${box.git("rev-parse", "--short=12", "HEAD")}`;
  for (const part of ["### REQ-02", range, "test -d docs: passed", "T-03: No device", "T-04 was added", "> Off by one"])
    expect(brief).toContain(part);
  expect(box.json("review", "brief", "--of", "plan").tasks).toHaveLength(4);
});
