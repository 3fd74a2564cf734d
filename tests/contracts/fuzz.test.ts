import { expect, test } from "bun:test";
import fc from "fast-check";
import { auditTicket } from "../../src/core/contracts/audit/audit.ts";
import { baselineText, parseBaseline } from "../../src/core/contracts/baseline.ts";
import { putInList } from "../../src/core/contracts/edit/list-edit.ts";
import { parseContract } from "../../src/core/contracts/parse-contract.ts";
import { blankComments } from "../../src/core/contracts/scan/comments.ts";
import { faultsOf } from "../../src/core/contracts/soundness.ts";
import { readYaml } from "../../src/core/documents/yaml-read.ts";
import { attempt, SpecfloError } from "../../src/core/errors.ts";
import { asWindowsSaves, mistyped, seeded, trickyText } from "../support/fuzz.ts";

const CONTRACT = `contract_meta:
  id: auth
rules:
  non_negotiable:
    - id: AUTH-001
      title: >
        No storage
      scope: &code ["src/**"]
      behavior:
        forbidden_patterns:
          - pattern: '/mark1/'
            message: One
          - /mark2/
        example_violation: "mark1
          again"
    - id: AUTH-002
      scope:
        - "src/**"
      match: every-file
      required_patterns:
        - pattern: "/mark3/i"
      allowed_domains: [example.org]
waivers:
  - invariant_id: AUTH-001
    expires: 2999-01-01
    scope: ["src/old/**"]
`;

const YAML_STRAYS = [
  ...[
    "---",
    "...",
    "# note",
    "",
    "\t",
    "rules: []",
    "waivers:",
    "waivers: {}",
    "? k",
    "__proto__: 1",
    "journey_meta: 1",
  ],
  ...[
    "    - 7",
    "    - [a]",
    "    - *code",
    "      <<: *code",
    "      scope: *code",
    "      x: &self [*self]",
    "    -",
  ],
  ...["      scope: !src", "      Scope: lib", "      match: constructor", "      behavior: []", "      id: {}"],
  ...["      Required-Patterns: /mark4/", "      behaviour: {forbidden_patterns: /mark5/}", "          - /(/"],
  ...["            Message: Two", "    expires: 2999-02-30", "    scope: []", "      ignore_comments: maybe"],
];

const TREE = { files: () => ["src/a.ts"], has: () => true, links: () => ({ paths: new Map(), aliases: new Map() }) };

function reading(text) {
  const contract = parseContract("c.yml", text);
  const { rules, waivers, warnings } = contract;
  return { rules, waivers, warnings, faults: faultsOf(contract, TREE) };
}

test("whatever a contract holds, it reads the same from Windows, and no pattern is dropped without a word", () => {
  const property = fc.property(mistyped(CONTRACT, YAML_STRAYS), (text) => {
    const { rules, faults, warnings } = reading(text);
    const saved = reading(asWindowsSaves(text));
    expect([saved.rules, saved.faults.length > 0]).toEqual([rules, faults.length > 0]);
    if (faults.length + warnings.length > 0) return;
    const enforced = rules.flatMap(({ forbidden, required }) => [...forbidden, ...required]);
    const prose = rules.flatMap(({ title, violating }) => [title, ...violating]).join();
    for (const [, mark] of text.matchAll(/(?:pattern|patterns): ['"]?\/(mark\d)\//gi)) {
      // A line that slipped into a block of prose is prose.
      if (!prose.includes(`/${mark}/`)) expect(enforced.map(({ regex }) => regex.source)).toContain(mark);
    }
  });
  fc.assert(property, seeded(300));
});

test("a waiver with any reason is refused, or reads back and changes nothing else", () => {
  const property = fc.property(mistyped(CONTRACT, YAML_STRAYS, 2), trickyText, fc.boolean(), (typed, reason, crlf) => {
    const text = crlf ? asWindowsSaves(typed) : typed;
    const waiver = { invariant_id: "AUTH-002", reason, expires: "2999-12-31" };
    const edited = attempt(() => putInList("c.yml", text, ["waivers"], waiver));
    if (edited instanceof SpecfloError) return expect(typed).not.toBe(CONTRACT);
    const [before, after] = [reading(text), reading(edited)];
    if (before.faults.length > 0) return;
    expect(after.faults).toEqual([]);
    expect(after.waivers.slice(0, -1).map(({ scope }) => scope)).toEqual(before.waivers.map(({ scope }) => scope));
    expect(after.waivers.at(-1)).toMatchObject({ rule: "AUTH-002", reason: reason.trim() });
    expect(readYaml(edited, {}).rules).toEqual(readYaml(text, {}).rules);
  });
  fc.assert(property, seeded(200));
});

test("a baseline reads back exactly, and a damaged one is read or refused", () => {
  const entries = fc.array(fc.record({ rule: trickyText, file: trickyText, fingerprint: fc.string() }));
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  const exact = fc.property(entries, (given) => {
    const text = asWindowsSaves(baselineText({ rules: ["A-1"], entries: given }));
    expect(sorted(parseBaseline(text, "b").entries)).toEqual(sorted(given));
  });
  fc.assert(exact, seeded(200));
  const text = baselineText({ rules: ["A-1"], entries: [{ rule: "A-1", file: "a.ts", fingerprint: "0f" }] });
  const damaged = fc.property(
    fc.oneof(fc.json(), mistyped(text, ["=======", "null,", "[1, 2, 3],", "{},"])),
    (saved) => {
      const read = attempt(() => parseBaseline(saved, "b"));
      if (read instanceof SpecfloError) expect(read.message).toContain("not a baseline");
      else expect(read.entries.flatMap(Object.values)).toEqual(JSON.parse(saved).violations.flat().map(String));
    },
  );
  fc.assert(damaged, seeded(200));
});

/** For each file, pieces of code and then comments. Each is whole, so that they may follow each other in any order. */
const PIECES = {
  "a.ts": [
    [
      "f(\"//\", '/*');",
      'f("\\"//");',
      `f(\`// \n \${g(\`/*\`)}\`);`,
      "f(/[/*]\\//);",
      "x = a / b / c;",
      "f('\\\\');",
      "y = /'/;",
    ],
    ["// it's \"\n", "/* ` \n // */", "/** a */", "/**/", "/*/ a */"],
  ],
  "a.py": [
    ["f(\"#\", '#')", 'x = """#\n"a" """', "f('\\'#')", "x = 7 // 2", "x = '''\n#'''", 'f("")'],
    ["# it's\n", '#"""\n'],
  ],
  "a.go": [
    ['f(\'"\', "//");', "f(`\\`);", "f('\\'');", "x := a / *b;", 'f("");'],
    ["// `\n", '/* " */'],
  ],
  "a.rs": [
    ["fn f<'a>(x: &'a str) {}", "f('\"');", 'f("\n//");', 'f(r"\\");', 'f(r#"" // "#);', "f('\\'');"],
    ['// "\n', "/* ' */"],
  ],
  "a.sh": [
    [`echo "#" $# \${#a};`, "echo ' #';", "echo '\\';", 'echo "a\n #b";', "echo a#b;", "echo it\\'s;"],
    ["# it's\n", '# "\n'],
  ],
  "a.sql": [
    ["select '--';", "select 'it''s --';", "select '\\';", "select 1 - -1;", "select 'a\n--b';"],
    ["-- it's\n", "/* -- */"],
  ],
};

test.each(Object.keys(PIECES))("in %s, comments are blanked and all else stays where it was", (path) => {
  const [code, comments] = PIECES[path];
  const pieces = fc.array(fc.constantFrom(...code, ...comments, "\n"), { maxLength: 8 });
  const property = fc.property(pieces, (parts) => {
    const blanked = parts.map((part) => (comments.includes(part) ? part.replace(/./g, " ") : part));
    expect(blankComments(path, parts.join(" "))).toBe(blanked.join(" "));
  });
  fc.assert(property, seeded(300));
});

const TICKET = `# Pay
## Acceptance
- A declined card shows its reason
Given a cart, when paid, then empty
**Scope**: the checkout page
## Requirements
REQ-01
Journey: J-PAY
Tests: tests/pay.test.ts
`;

test("whatever a ticket holds, its audit is the same from Windows and passes only with every link", () => {
  const journeys = [{ id: "J-PAY", testFile: "tests/pay.test.ts" }];
  const context = { requirements: new Set(["REQ-01"]), journeys, exists: (path) => path === "tests/pay.test.ts" };
  const strays = ["```", "<!--", "-->", "#", "Scope:", "TBD", "REQ-02", "J-", "../../a.test.ts", "<", "\0", "**"];
  expect(auditTicket(TICKET, context)).toEqual([]);
  const property = fc.property(mistyped(TICKET, strays), (ticket) => {
    const gaps = auditTicket(ticket, context);
    expect(auditTicket(asWindowsSaves(ticket).slice(1), context)).toEqual(gaps);
    if (gaps.length === 0) expect(ticket).toMatch(/^(?=.*REQ-01)(?=.*J-PAY)(?=.*scope)/is);
  });
  fc.assert(property, seeded(300));
});
