import type { Waiver } from "../../core/proof/check-plan.ts";
import type { Outcome } from "../../core/proof/evidence.ts";
import { printable } from "../output.ts";

/** XML 1.0 cannot hold most control characters, even escaped. */
const xml = (text: string): string => Bun.escapeHTML(printable(text.toWellFormed()).replace(/[\uFFFE\uFFFF]/g, ""));

export function junitReport(results: readonly Outcome[], waived: readonly Waiver[]): string {
  const cases = results.map(({ ids, suiteIds, command, durationMs, passed, timedOut, exitCode, tail }) => {
    const failure = passed
      ? ""
      : `<failure message="${timedOut ? "timed out" : `exit ${exitCode}`}">${xml(tail)}</failure>`;
    return `<testcase classname="${xml([...ids, ...suiteIds].join(" "))}" name="${xml(command)}" time="${durationMs / 1000}">${failure}</testcase>`;
  });
  const skips = waived.map(
    ({ id, reason }) => `<testcase classname="${xml(id)}" name="waived"><skipped message="${xml(reason)}"/></testcase>`,
  );
  const counts = `tests="${cases.length + skips.length}" failures="${results.filter(({ passed }) => !passed).length}" skipped="${skips.length}"`;
  const body = [...cases, ...skips].map((line) => `    ${line}\n`).join("");
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${counts}>\n  <testsuite name="specflo verify" ${counts}>\n${body}  </testsuite>\n</testsuites>\n`;
}
