import { expect, test } from "bun:test";
import { summaryOfNoPass } from "../../src/core/contracts/skipped-run.ts";
import { sandbox } from "../support/sandbox.ts";
import { journeyText } from "./fixtures.ts";

test("a journey whose tests are all skipped fails, though its runner exits 0", () => {
  const contract = journeyText("J-PAY", "critical", { e2e_test_file: "pay.test.js" });
  const skipped = 'test.skipIf(!process.env.CARD)("pays", () => expect(process.env.CARD).toBe("4242"));\n';
  const box = sandbox({ files: { "docs/contracts/pay.yml": contract, "pay.test.js": skipped } });
  box.ok("config", "set", "journey_command", `"${process.execPath}" test`);
  expect(box.run("verify")).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/FAIL {2}J-PAY.*\n.*No test passed/),
  });
  expect(box.json("verify", "J-PAY", { env: { CARD: "4242" } }).ok).toBe(true);
});

// How each runner ends when both of two tests are skipped, and when one is.
test.each([
  ["playwright", "°°\n  2 skipped", "°·\n  1 skipped\n  1 passed (828ms)"],
  ["jest", "Tests:       2 skipped, 2 total", "Tests:       1 skipped, 1 passed, 2 total"],
  [
    "jest, which passes a suite that holds a todo",
    "Test Suites: 1 passed, 1 total\nTests:       2 skipped, 1 todo, 3 total",
    "Test Suites: 1 passed, 1 total\nTests:       1 todo, 1 passed, 2 total",
  ],
  ["vitest", "\x1b[2m      Tests \x1b[22m \x1b[33m2 skipped\x1b[39m (2)", "      Tests  1 passed | 1 skipped (2)"],
  ["mocha", "  0 passing (1ms)\n  2 pending", "  1 passing (2ms)\n  1 pending"],
  ["node", "ℹ tests 2\nℹ pass 0\nℹ skipped 2", "ℹ tests 2\nℹ pass 1\nℹ skipped 1"],
  ["pytest", "==== 2 skipped in 0.86s ====", "==== 1 passed, 1 skipped in 0.45s ===="],
  ["unittest", "Ran 2 tests in 0.000s\r\n\r\nOK (skipped=2)", "Ran 2 tests in 0.000s\n\nOK (skipped=1)"],
  ["cargo", "test result: ok. 0 passed; 0 failed;", "test result: ok. 1 passed;\ntest result: ok. 0 passed;"],
])("the summary of %s tells a run with no pass from one with a pass", (_, none, one) => {
  expect(summaryOfNoPass(`${none}\n`)).toMatch(/2 skipped|skipped=2|0 pass|pass 0/);
  expect(summaryOfNoPass(`${one}\n`)).toBeNull();
});

test("a script that speaks of skipping is not taken for a runner", () => {
  expect(summaryOfNoPass("Imported 10 rows, 3 skipped\n3 skipped\n0 passwords leaked\n")).toBeNull();
});
