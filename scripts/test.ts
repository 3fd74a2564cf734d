import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const scratch = mkdtempSync(join(tmpdir(), "specflo-report-"));
const report = join(scratch, "junit.xml");
const flags = ["--parallel", "--timeout=60000", "--reporter=junit", `--reporter-outfile=${report}`];
const { exitCode } = Bun.spawnSync([process.execPath, "test", ...flags, ...process.argv.slice(2)], {
  stdio: ["ignore", "inherit", "inherit"],
});

const totals = readFileSync(report, "utf8").match(/<testsuites [^>]*>/)?.[0] ?? "";
rmSync(scratch, { recursive: true });
const count = (name: string): number => Number(totals.match(new RegExp(` ${name}="(\\d+)"`))?.[1] ?? 0);
const [failed, skipped] = [count("failures"), count("skipped")];
console.log(`${count("tests") - failed - skipped} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);

const forbiddenSkip = skipped > 0 && process.env.SPECFLO_TEST_NO_SKIP === "1";
process.exit(exitCode || (forbiddenSkip ? 1 : 0));
