import { expect, test } from "bun:test";
import { rmSync } from "node:fs";
import { BAD, CONTRACT, check, contractText, forbidding, GOOD, journeyText, NO_STORAGE, repoWith } from "./fixtures.ts";

const rewrite = (rule) => (box) => box.write(CONTRACT, contractText([rule]));

test.each([
  ["deleting the contract", (box) => rmSync(box.path(CONTRACT)), "removed"],
  ["changing the pattern", rewrite(forbidding("/never/")), "pattern /localStorage\\./ was changed"],
  ["narrowing the scope", rewrite({ ...NO_STORAGE, scope: ["src/a.ts"] }), "no longer covers src/b.ts"],
  ["waiving the rule", (box) => box.ok("contract", "waive", "AUTH-001", "--reason", "x", "--expires", "9d"), "waived"],
  ["taking a baseline", (box) => [box.git("add", "."), box.ok("contract", "baseline")], "excuses 1 more"],
  ["pointing contracts_dir elsewhere", (box) => box.write(".specflo/config.yaml", "contracts_dir: none\n"), "removed"],
])("a change cannot pass by %s", (_, cheat, report) => {
  const box = repoWith({ "src/a.ts": GOOD });
  box.write("src/b.ts", BAD);
  cheat(box);
  expect(check(box, "--against", "main")).toMatchObject({
    ok: false,
    violations: [{ file: "src/b.ts", message: expect.stringContaining("contracts of main") }],
    weakened: [{ message: expect.stringContaining(report) }],
  });
});

test("a weakened rule fails by itself until a person allows it", () => {
  const box = repoWith({ "src/a.ts": GOOD, "docs/contracts/j.yml": journeyText("J-PAY", "critical") });
  box.write("docs/contracts/j.yml", journeyText("J-PAY", "future"));
  expect(check(box, "--against", "main")).toMatchObject({ ok: false, weakened: [{ rule: "J-PAY" }] });
  expect(check(box, "--against", "main", "--allow-weakened")).toMatchObject({ ok: true, weakened: [{}] });
});

test.each([
  ["its scope became optional", { optional_scope: true }],
  ["its scope gained the exclusion !src/later/**", { scope: [...NO_STORAGE.scope, "!src/later/**"] }],
  ["ignore_comments was switched", { ignore_comments: true }],
  ["its required patterns no longer apply to every file", { match: "any-file" }],
])("a rule is weakened, though no code breaks it yet, when %s", (report, change) => {
  const rule = { ...NO_STORAGE, match: "every-file", required_patterns: ["/store/"] };
  const box = repoWith({ "src/a.ts": GOOD }, [rule]);
  rewrite({ ...rule, ...change })(box);
  expect(check(box, "--against", "main")).toMatchObject({ ok: false, weakened: [{ message: `${report}.` }] });
});

test("a stricter rule, a moved contract and a rule that the base gained later are no weakening", () => {
  const box = repoWith({ "src/a.ts": GOOD });
  box.git("branch", "work");
  box.write(CONTRACT, contractText([NO_STORAGE, forbidding("/eval/", { id: "AUTH-002" })]));
  box.commit("Add a rule");
  box.git("switch", "-q", "work");
  rmSync(box.path(CONTRACT));
  box.write("docs/contracts/moved.yml", contractText([{ ...NO_STORAGE, scope: ["src/**"] }]));
  expect(check(box, "--against", "main")).toMatchObject({ ok: true, weakened: [] });
});
