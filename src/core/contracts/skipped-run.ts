/** The line in which a test runner sums up, when no test passed. Each of these runners then exits 0. */
const NONE_PASSED: Readonly<Record<string, RegExp>> = {
  playwright: /^ {2}\d+ skipped$/m,
  jest: /^Tests: +(?:\d+ (?:skipped|todo), )*\d+ total$/m,
  vitest: /^ {6}Tests {2}(?:\d+ (?:skipped|todo)(?: \| )?)+ \(\d+\)$/m,
  mocha: /^ {2}0 passing \(\w+\)$/m,
  bun: /^ 0 pass$/m,
  node: /^[#ℹ] pass 0$/m,
  pytest: /^(?:=+ )?\d+ skipped(?:, \d+ (?:deselected|warnings?))* in [\d.]+s\b/m,
  unittest: /^Ran (\d+) tests? in [\d.]+s\n\nOK \(skipped=\1\)$/m,
  cargo: /^test result: ok\. 0 passed;/m,
};

/** One command may run several suites, or print a summary for each of its files. */
const SOME_PASSED = /\b[1-9]\d{0,8} pass(?:ed|ing)?\b|^[#ℹ] pass [1-9]/m;

/** Jest counts a file as passed if it holds a todo. */
const FILE_TALLY = /^Test Suites: .*/gm;

/** The summary line by which a test runner says that it passed no test. Null if it did, or if it is no known runner. */
export function summaryOfNoPass(output: string): string | null {
  const text = Bun.stripANSI(output).replaceAll("\r\n", "\n");
  if (SOME_PASSED.test(text.replace(FILE_TALLY, ""))) return null;
  const [summary] = Object.values(NONE_PASSED).flatMap((line) => line.exec(text) ?? []);
  return summary?.split("\n").at(-1)?.trim() ?? null;
}
