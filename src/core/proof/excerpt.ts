const MAX_BYTES = 2000;
const MAX_LINES = 30;
/** Stack frames of the runtime and of libraries, which would crowd the cause out of a short excerpt. */
const FOREIGN_FRAME = /^\s+at .*(?:node_modules[\\/]|[( ]node:)/;
/** How runners that report each test as it ends begin a failed one: TAP, Go, Bun, and those that draw a cross. */
const FAILED_TEST = /^\s*(?:not ok\b(?!.*# TODO)|(?:--- )?FAIL(?:ED)?\b|\(fail\)|[✖✗✘×] )/;

/** The end of a failed check's output. If no failed test is named there, half of it goes to the first one that is. */
export function excerptOf(output: Buffer): string {
  const lines = Bun.stripANSI(output.toString())
    .trimEnd()
    .split(/\r\n|[\r\n]/)
    .filter((line) => !FOREIGN_FRAME.test(line));
  const end = (share: number): string =>
    Buffer.from(lines.slice(-MAX_LINES * share).join("\n"))
      .subarray(-MAX_BYTES * share)
      .toString();
  const isFailure = (line: string): boolean => FAILED_TEST.test(line);
  const first = lines.findIndex(isFailure);
  if (first === -1 || end(1).split("\n").some(isFailure)) return end(1);
  const failure = Buffer.from(lines.slice(first, first + MAX_LINES / 2 - 1).join("\n"));
  return `${failure.subarray(0, MAX_BYTES / 2 - 8)}\n...\n${end(1 / 2)}`;
}
