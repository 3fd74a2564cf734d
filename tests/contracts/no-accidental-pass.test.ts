import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { sandbox } from "../support/sandbox.ts";
import {
  BAD,
  CONTRACT,
  check,
  contractText,
  forbidding,
  GOOD,
  journeyText,
  NO_STORAGE,
  places,
  repoWith,
  requiring,
} from "./fixtures.ts";

const one = (rule) => contractText([rule]);
const waived = (expires) => contractText([NO_STORAGE], { waivers: [{ invariant_id: "AUTH-001", expires }] });

test.each([
  ["a forbidden regex that does not compile", one(forbidding("/(/")), "does not compile"],
  ["a required regex that does not compile", one(requiring("/[/")), "does not compile"],
  ["a pattern without slashes", one(forbidding("eval")), "/regex/flags"],
  ["a word boundary in double quotes", one(forbidding("/x/")).replace("/x/", '"/\\bstore/"'), "single quotes"],
  ["a misspelt list of patterns", one({ ...NO_STORAGE, forbiden_patterns: ["/store/"] }), "forbiden_patterns"],
  ["patterns indented too little", `${one(NO_STORAGE)}forbidden_patterns: [/store/]\n`, "nothing reads it"],
  ["patterns under a misspelt key", one({ ...NO_STORAGE, behaviors: forbidding("/store/").behavior }), "nothing reads"],
  ["an unknown flag", one(forbidding("/a/x")), "has a flag other than"],
  ["broken YAML", "rules:\n  non_negotiable: [\n", "invalid YAML"],
  [
    "a repeated key",
    `${one(forbidding("/store/"))}${stringify({ rules: { non_negotiable: [NO_STORAGE] } })}`,
    "unique",
  ],
  ["a scope that matches no file", one({ ...NO_STORAGE, scope: ["scr/**"] }), "(scr/**) matches no file"],
  ["no scope", one({ ...NO_STORAGE, scope: undefined }), "has no scope"],
  ["a violation example that passes", one({ ...NO_STORAGE, example_violation: GOOD }), "breaks none"],
  ["a compliant example that fails", one({ ...NO_STORAGE, examples: { compliant: [BAD] } }), "matches the forbidden"],
  ["a compliant example without the required", one(requiring("/store/", { example_compliant: "x" })), "lacks"],
  ["one key in two spellings", one({ ...NO_STORAGE, Scope: ["src/a.ts"] }), "scope and Scope are one key"],
  ["an example past its limit", one({ ...NO_STORAGE, example_violation: BAD.repeat(300) }), "8 KiB"],
  ["aliases that multiply", `r: &r {id: A-1}\nrules: [${"*r, ".repeat(5000)}]\n`, "alias"],
  ["an expired waiver", waived("2020-01-31"), "expired on 2020-01-31"],
  ["a waiver with no real date", waived("2999-02-30"), "YYYY-MM-DD"],
  ["an unknown match mode", one(requiring("/store/", { match: "all" })), "every-file"],
  ["only rules that cannot be enforced", "structural_rules: [{id: A-1}]\n", "no contract has a rule"],
  ["a critical journey with no test", journeyText("J-PAY-NOW", "critical"), "tests/e2e/journey_pay_now.spec.ts"],
])("%s fails and names the cause", (_, contract, cause) => {
  const { code, stdout } = repoWith({ [CONTRACT]: contract, "src/a.ts": GOOD }).run("contract", "check");
  expect(stdout).toContain(cause);
  expect(code).toBe(1);
});

test("a broken rule does not hide what the others find", () => {
  const result = check(repoWith({ "src/a.ts": BAD }, [forbidding("/(/", { id: "AUTH-002" }), NO_STORAGE]));
  expect(result).toMatchObject({ violations: [{ rule: "AUTH-001" }], faults: [{ rule: "AUTH-002", line: 5 }] });
});

test("optional_scope lets a scope match nothing", () => {
  expect(check(repoWith({}, [requiring("/x/", { optional_scope: true })])).ok).toBe(true);
});

test("having no contracts fails a check, but not a commit", () => {
  const box = sandbox({ git: true });
  expect(box.run("contract", "check")).toMatchObject({ code: 1, stderr: expect.stringContaining("contract init") });
  expect(box.run("contract", "check", "--against", "HEAD").code).toBe(1);
  expect(box.run("contract", "check", "--staged").code).toBe(0);
});

test("a contract in prose is reported as not enforced, and fails under --strict", () => {
  const box = repoWith({
    "docs/contracts/prose.yml": "contract_meta: {id: prose}\nrules: {soft: [{id: A-1, forbidden_patterns: [/x/]}]}\n",
    "docs/contracts/CONTRACT_INDEX.yml": "a: 1\n",
    "src/a.ts": GOOD,
  });
  expect(check(box)).toMatchObject({
    ok: true,
    warnings: [{ code: "unenforceable", file: "docs/contracts/prose.yml" }],
  });
  expect(box.ok("contract", "check")).toContain("0 violations, 1 not enforced");
  expect(check(box, "--strict").ok).toBe(false);
});

test("a file too large to scan fails the check until it is left out of the scope", () => {
  const box = repoWith({ "src/a.ts": GOOD });
  box.write("src/huge.js", Buffer.alloc(32 * 1024 * 1024 + 1, BAD));
  expect(check(box)).toMatchObject({ ok: false, faults: [{ code: "too-large", file: "src/huge.js" }] });
  box.write(CONTRACT, one({ ...NO_STORAGE, scope: ["src", "!src/huge.js"] }));
  expect(check(box).ok).toBe(true);
});

test("source in UTF-16 or with a NUL in a string is scanned, and a video named .ts is not", () => {
  const box = repoWith({ "src/nul.ts": `const separator = "\0";\n${BAD}` });
  box.write("src/little.js", Buffer.from(`\uFEFF${GOOD.repeat(20_000)}${BAD}`, "utf16le"));
  box.write("src/big.js", Buffer.from(`\uFEFF${BAD}`, "utf16le").swap16());
  box.write("src/video.ts", Buffer.from(`G\0\xff\xc0${BAD}`, "latin1"));
  expect(places(box)).toEqual(["src/big.js:1:1", "src/little.js:20001:1", "src/nul.ts:2:1"]);
});

test("a glob or an apostrophe in JSX text does not turn the code after it into a comment", () => {
  const files = {
    "src/a.js": `const hint = <p>src/*.ts and src/**/*.js</p>;\n${BAD}/** Later */`,
    "src/b.js": `const hint = <p>Don't ask</p>, accept = 'image/*';\n${BAD}/** Later */`,
  };
  expect(places(repoWith(files, [{ ...NO_STORAGE, ignore_comments: true }]))).toEqual(["src/a.js:2:1", "src/b.js:2:1"]);
});

test("contracts in a linked folder are enforced, and other YAML beside them is scanned", () => {
  const box = repoWith({
    "src/a.ts": GOOD,
    "house/yaml.yml": one(forbidding("/openapi/", { id: "API-001", scope: ["docs/**"] })),
    "docs/contracts/api.yml": "openapi: 3.1.0\n",
  });
  symlinkSync("../../house", join(box.root, "docs/contracts/house"));
  expect(places(box)).toEqual(["docs/contracts/api.yml:1:1"]);
});

test("a pattern on which the engine gives up is named, where it would have read as no match", () => {
  const box = repoWith({ "src/a.ts": `${"a".repeat(60)} secret` }, [forbidding("/(a+)+\\1b|secret/")]);
  const fault = { code: "runaway-pattern", rule: "AUTH-001", message: expect.stringContaining("src/a.ts") };
  expect(check(box)).toMatchObject({ ok: false, faults: [fault] });
});

test("a pattern that would run for minutes is stopped and named, and the other rules still report", () => {
  const slow = forbidding("/\\w+\\s*=|zz/", { id: "SLOW-001" });
  const box = repoWith({ "src/a.ts": `${"a".repeat(3_000_000)}!\n${BAD}zz = 1` }, [slow, NO_STORAGE]);
  expect(check(box)).toMatchObject({
    faults: [{ code: "runaway-pattern", rule: "SLOW-001", message: expect.stringContaining("ran too long") }],
    violations: [{ rule: "AUTH-001" }],
  });
});

test("a journey's patterns apply to its test file, and one that is not critical may lack a test", () => {
  const hooks = { e2e_test_file: "e2e/pay.ts", required_patterns: ["/expect\\(/"], forbidden_patterns: ["/mock/"] };
  const box = repoWith({
    [CONTRACT]: journeyText("J-PAY", "critical", hooks),
    "docs/contracts/journey_later.yml": journeyText("J-LATER", "important"),
    "e2e/pay.ts": "\nmock()",
  });
  const violations = [1, 2].map((line) => ({ rule: "J-PAY", file: "e2e/pay.ts", line }));
  expect(check(box)).toMatchObject({ violations, faults: [], warnings: [{ code: "no-test", rule: "J-LATER" }] });
});
