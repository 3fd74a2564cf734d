import { expect, test } from "bun:test";
import { parse } from "yaml";
import { BAD, CONTRACT, check, contractText, forbidding, GOOD, NO_STORAGE, places, repoWith } from "./fixtures.ts";

const waive = (box, ...flags) => box.run("contract", "waive", "AUTH-001", "--reason", "Old code", ...flags);
const ADD = ["contract", "add", "AUTH-002", "--scope", "src/**", "--contract", "auth"];

test("a waiver excuses its rule, or part of its scope, and is counted", () => {
  const box = repoWith({ "src/old/a.ts": BAD, "src/b.ts": BAD });
  waive(box, "--expires", "30d", "--scope", "src/old");
  expect(check(box)).toMatchObject({ counts: { waived: 1 }, violations: [{ file: "src/b.ts" }] });
  waive(box, "--expires", "2999-01-01");
  expect(check(box)).toMatchObject({ ok: true, counts: { waived: 2 } });
  expect(box.ok("contract", "list")).toContain("waived until 2999-01-01: Old code");
});

test("where two contracts use one ID, a waiver excuses only the rule beside it", () => {
  const other = "docs/contracts/other.yml";
  const box = repoWith({ "src/a.ts": BAD, [other]: contractText([NO_STORAGE], { contract_meta: { id: "other" } }) });
  expect(waive(box, "--expires", "30d", "--contract", "auth").code).toBe(0);
  expect(check(box)).toMatchObject({ counts: { waived: 1 }, violations: [{ contract: other }] });
});

test("an expired waiver excuses nothing, and waiving again renews it in place", () => {
  const waivers = [{ invariant_id: "AUTH-001", reason: "Before", expires: "2020-01-01" }];
  const box = repoWith({ [CONTRACT]: contractText([NO_STORAGE], { waivers }), "src/a.ts": BAD });
  expect(check(box)).toMatchObject({ violations: [{}], faults: [{ code: "expired-waiver" }] });
  waive(box, "--expires", "1d");
  expect(check(box).ok).toBe(true);
  expect(parse(box.read(CONTRACT)).waivers).toHaveLength(1);
});

test("a waiver with a past date, no reason or an unknown rule is refused and writes nothing", () => {
  const box = repoWith({ "src/a.ts": BAD });
  expect(waive(box, "--expires", "2020-01-01").code).toBe(1);
  expect(box.run("contract", "waive", "AUTH-001", "--reason", " ", "--expires", "1d").code).toBe(1);
  expect(box.run("contract", "waive", "NOPE-1", "--reason", "x", "--expires", "1d").stderr).toContain("NOPE-1");
  expect(box.git("status", "--porcelain")).toBe("");
});

test("an unattended run can neither waive a rule nor take a baseline", () => {
  const box = repoWith({ "src/a.ts": BAD });
  const unattended = { env: { SPECFLO_UNATTENDED: "1" } };
  expect(waive(box, "--expires", "1d", unattended).stderr).toContain("unattended");
  expect(box.run("contract", "baseline", unattended).stderr).toContain("unattended");
  expect(box.git("status", "--porcelain")).toBe("");
});

const RULE = "{id: AUTH-001, scope: [src], forbidden_patterns: [/localStorage/]}";
test.each([
  [
    "comments, CRLF and a BOM",
    `\uFEFFrules: # ours\r\n  non_negotiable:\r\n  - ${RULE} # why\r\n  soft: []\r\n# end\r\n`,
  ],
  ["a block scalar last and no final line break", `rules:\n  non_negotiable:\n    - ${RULE}\nnote: |\n  text`],
  ["a flow list and an empty one", `waivers: []\nrules:\n  non_negotiable: [${RULE}]\n`],
  ["a key with no value", `Waivers:\nRules:\n  Non-Negotiable:\n    - ${RULE}\n`],
  ["one flow mapping", `{rules: {non_negotiable: [${RULE}]}}\n`],
])("adding a rule and a waiver to a contract with %s only inserts", (_, before) => {
  const box = repoWith({ [CONTRACT]: before, "src/a.ts": `${BAD}eval(x)` });
  const reason = 'two\nlines: "quoted" # not a comment\n---\n- invariant_id: AUTH-002';
  box.ok("contract", "add", "AUTH-002", "--scope", "src", "--forbid", "/eval\\(x\\)| #: '/");
  box.ok("contract", "waive", "AUTH-001", "--reason", reason, "--expires", "9d");
  expect(check(box)).toMatchObject({ counts: { waived: 1 }, violations: [{ rule: "AUTH-002" }], faults: [] });
  expect(box.json("contract", "list").waivers).toMatchObject([{ reason }]);

  const after = box.read(CONTRACT);
  const kept = [...before.replace("waivers: []", "waivers:")].reduce(
    (at, char) => (at >= 0 && after.indexOf(char, at) + 1) || -1,
    0,
  );
  expect(kept).toBeGreaterThan(0);
  expect(/(?<!\r)\n/.test(after)).toBe(!before.includes("\r"));
});

test("a rule added from flags starts a contract of its own and is enforced", () => {
  const box = repoWith({ "src/a.ts": "parseFloat(price)" });
  const examples = ["--violation", "parseFloat(x)", "--compliant", "toCents(x)"];
  box.ok(
    "contract",
    "add",
    "BILL-001",
    "--title",
    "Whole cents",
    "--scope",
    "src/**",
    "--forbid",
    "parseFloat",
    ...examples,
  );
  const violation = { rule: "BILL-001", message: "Whole cents", contract: "docs/contracts/feature_bill.yml" };
  expect(check(box).violations).toMatchObject([violation]);
});

test.each([
  ["its example does not break it", ["--forbid", "/eval/", "--violation", "safe()"], "breaks none"],
  ["its regex is bad", ["--forbid", "/(/"], "does not compile"],
  ["its scope is empty", ["--forbid", "/a/", "--scope", "!src/**"], "matches no file"],
  ["it has no pattern", [], "--forbid or --require"],
])("a rule is not added when %s", (_, flags, cause) => {
  const box = repoWith({ "src/a.ts": GOOD });
  expect(box.run(...ADD, ...flags)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(box.git("status", "--porcelain")).toBe("");
});

test("a contract that cannot be parsed is never written to", () => {
  const box = repoWith({ [CONTRACT]: "rules: [\n", "src/a.ts": GOOD });
  expect(box.run(...ADD, "--forbid", "/a/").stderr).toContain("invalid YAML");
  expect(box.read(CONTRACT)).toBe("rules: [\n");
});

test("a baseline excuses old violations after they move, and not a copy or a swap", () => {
  const box = repoWith({ "src/a.ts": BAD, "src/b.ts": "localStorage.clear();\n" });
  box.ok("contract", "baseline");
  box.write("src/a.ts", `${GOOD}    ${BAD}`);
  box.git("mv", "src/b.ts", "src/renamed.ts");
  expect(check(box)).toMatchObject({ ok: true, counts: { baselined: 2 } });
  box.write("src/a.ts", BAD + BAD);
  box.write("src/renamed.ts", "localStorage.other();\n");
  expect(places(box)).toEqual(["src/a.ts:2:1", "src/renamed.ts:1:1"]);
});

test("a baseline only shrinks, except for a rule that is new to it", () => {
  const box = repoWith({ "src/a.ts": BAD, "src/b.ts": "eval(x)" });
  box.ok("contract", "baseline");
  box.write("src/a.ts", GOOD);
  expect(check(box).warnings).toMatchObject([{ code: "stale-baseline" }]);
  expect(box.json("contract", "baseline")).toMatchObject({ ok: true, counts: { held: 0, removed: 1 } });
  box.write("src/a.ts", BAD);
  box.write(CONTRACT, contractText([NO_STORAGE, forbidding("/eval/", { id: "AUTH-002" })]));
  expect(box.json("contract", "baseline")).toMatchObject({
    ok: false,
    counts: { added: 1 },
    refused: [{ rule: "AUTH-001" }],
  });
  expect(places(box)).toEqual(["src/a.ts:1:1"]);
});

test("a damaged baseline is refused, not read as empty or replaced", () => {
  const box = repoWith({ "src/a.ts": BAD, "docs/contracts/baseline.json": "<<<<<<< ours" });
  for (const verb of ["check", "baseline"]) expect(box.run("contract", verb).stderr).toContain("not a baseline");
  expect(box.git("status", "--porcelain")).toBe("");
});

test("a rule that turned out wrong is rewritten where it stands, and only when asked", () => {
  const box = repoWith({ "src/a.ts": "const arrow = ' => ';" });
  const add = (id, pattern, ...flags) =>
    box.run("contract", "add", id, "--scope", "src/**", "--forbid", pattern, ...flags);
  add("OLD-001", "/=>/");
  add("OLD-002", "/yield/");
  expect(box.run("contract", "check").code).toBe(1);
  expect(add("OLD-001", "/\\) =>/").stderr).toContain("--replace");
  expect(add("OLD-003", "/x/", "--replace").stderr).toContain("No rule is called OLD-003");
  expect(add("OLD-001", "/\\) =>/", "--replace").code).toBe(0);
  expect(box.run("contract", "check").code).toBe(0);
  expect(box.read("docs/contracts/feature_old.yml").match(/OLD-\d+$/gm)).toEqual(["OLD-001", "OLD-002"]);
});

test("of two rules with one ID, only the one in the contract that is named is replaced", () => {
  const other = "docs/contracts/other.yml";
  const box = repoWith({ "src/a.ts": GOOD, [other]: contractText([NO_STORAGE], { contract_meta: { id: "other" } }) });
  const replace = (...flags) =>
    box.run("contract", "add", "AUTH-001", "--replace", "--scope", "src/**", "--forbid", "/eval/", ...flags);
  expect(replace().stderr).toContain("Choose one with --contract");
  expect(replace("--contract", "billing").stderr).toContain("No rule is called AUTH-001");
  expect(replace("--contract", "other").code).toBe(0);
  expect(box.git("diff", "--name-only")).toBe(other);
});

test("a comment that follows a replaced rule stays, although the rule ends in an empty key", () => {
  const rule = "    - id: AUTH-001\n      scope: [src]\n      forbidden_patterns: [/old/]\n      title:\n";
  const rest = "  # Advice only\n  soft: []\n";
  const box = repoWith({ "src/a.ts": GOOD, [CONTRACT]: `rules:\n  non_negotiable:\n${rule}${rest}` });
  box.ok("contract", "add", "AUTH-001", "--replace", "--scope", "src/**", "--forbid", "/new/");
  expect(box.read(CONTRACT)).toEndWith(`/new/\n${rest}`);
});
