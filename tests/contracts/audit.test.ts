import { expect, test } from "bun:test";
import { chmodSync } from "node:fs";
import { journeyText, repoWith } from "./fixtures.ts";

const TICKET = `# Keep sessions out of the browser
Tokens are hashed with SHA-256.

## Acceptance criteria
- [ ] Signing in stores the session on the server

## Scope
The sign-in form and its handler.

**Requirements:** AUTH-001, PAY-02
Journey: J-SIGN-IN
`;

function repo() {
  return repoWith({
    "docs/contracts/journey.yml": journeyText("J-SIGN-IN", "critical", { e2e_test_file: "e2e/in.spec.ts" }),
    "docs/contracts/later.yml": journeyText("J-LATER", "future"),
    "docs/specs/pay.md": "### PAY-02 Cards are charged once\nUnlike PAY-09.\n",
    "e2e/in.spec.ts": "",
  });
}

function gapsIn(ticket) {
  const box = repo();
  box.write("ticket.md", ticket);
  const { code, stdout } = box.run("audit", "ticket.md", "--json");
  const { gaps } = JSON.parse(stdout);
  expect(code).toBe(gaps.length > 0 ? 1 : 0);
  return gaps;
}

const GHERKIN =
  "Scenario: Sign in\n  Given a registered user\n  When she signs in\n  Then the server holds her session";

test.each([
  ["as written", TICKET],
  ["with CRLF, a BOM and capitals", `\uFEFF${TICKET.replace("Scope", "SCOPE").replaceAll("\n", "\r\n")}`],
  ["with Gherkin for criteria", TICKET.replace(/## Acceptance.*\n.*/, GHERKIN)],
  ["with a test and no journey", TICKET.replace("J-SIGN-IN", "none\n\nTested by `e2e/in.spec.ts`.")],
])("a complete ticket passes %s", (_, ticket) => {
  expect(gapsIn(ticket)).toEqual([]);
});

test.each([
  ["an empty ticket", ""],
  [
    "a line of keywords",
    "Gherkin Scenario: Given When Then Acceptance Criteria Journey ID data-testid SQL RLS Scope DoD",
  ],
  ["a line of keywords after a label", "Acceptance criteria: Given When Then, Scope, Journey, tests, SQL, RLS, DoD"],
  [
    "an unfilled template",
    "## Acceptance criteria\n<!-- Say what a user can see -->\n- [ ] TBD\n## Scope\n<the files touched>",
  ],
])("%s lacks everything", (_, ticket) => {
  expect(gapsIn(ticket).map(({ kind }) => kind)).toEqual(["acceptance", "scope", "requirements", "journeys", "tests"]);
});

test("links that resolve to nothing and tests that do not exist are named", () => {
  const gaps = gapsIn(`${TICKET}\nAlso PAY-09, J-NOPE and J-LATER, tested in tests/gone.test.ts.`);
  expect(gaps.map(({ message }) => message)).toEqual([
    "PAY-09 is defined nowhere.",
    "J-NOPE has no journey contract.",
    "The test tests/gone.test.ts does not exist.",
    "The test tests/e2e/journey_later.spec.ts does not exist.",
  ]);
});

test("an issue is read through gh, and gh's failure is passed on", () => {
  const box = repo();
  box.write("issue.json", JSON.stringify({ title: "Sessions", body: TICKET }));
  const script = `[ "$*" = "issue view 42 --json title,body" ] && exec cat issue.json\necho "no such issue" >&2\nexit 1\n`;
  box.write("bin/gh", `#!/bin/sh\n${script}`);
  chmodSync(box.path("bin/gh"), 0o755);
  const env = { PATH: `${box.path("bin")}:${box.env.PATH}` };
  expect(box.ok("audit", "#42", { env })).toBe("#42 lacks nothing.\n");
  expect(box.run("audit", "7", { env })).toMatchObject({ code: 1, stderr: expect.stringContaining("no such issue") });
});
