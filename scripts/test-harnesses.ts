// Runs the tests named *.real.ts against pinned Claude Code, Codex and opencode. `npm test` leaves them out, as the
// three take over a gigabyte. They are installed into a scratch folder; SPECFLO_TEST_HARNESSES names one to keep.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import pinned from "../tests/harnesses/real/pinned.json";

const kept = process.env.SPECFLO_TEST_HARNESSES;
const folder = kept ? resolve(kept) : mkdtempSync(join(tmpdir(), "specflo-harnesses-"));
if (!kept) process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

function run(argv: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { exitCode } = Bun.spawnSync(argv, { env, stdio: ["ignore", "inherit", "inherit"] });
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

const packages = Object.values(pinned).map((harness) => harness.package);
console.log(`Installing ${packages.join(", ")} into ${folder}`);
mkdirSync(folder, { recursive: true });
run(["npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--no-save", ...packages]);

// Without the leading ./ a path would be taken for a filter on the usual test names.
const files = [...new Bun.Glob("tests/**/*.real.ts").scanSync()].sort().map((file) => `./${file}`);
const flags = ["--timeout=180000", ...process.argv.slice(2)];
run([process.execPath, "scripts/test.ts", ...flags, ...files], { ...process.env, SPECFLO_TEST_HARNESSES: folder });
