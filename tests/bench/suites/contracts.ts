import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PATTERNS } from "../../contracts/bench-patterns.ts";
import { BINARY, CHECKOUT } from "../../support/environment.ts";
import { median } from "../measure.ts";

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Other people's code: the installed dependencies, in a shuffled order and without the minified files. */
function copySources(root, wantedLines) {
  const modules = join(CHECKOUT, "node_modules");
  const paths = [...new Bun.Glob("**/*.{js,mjs,ts}").scanSync(modules)];
  const corpus = { lines: 0, bytes: 0, files: [] };
  for (const path of paths.sort((a, b) => Bun.hash.crc32(a) - Bun.hash.crc32(b))) {
    const text = readFileSync(join(modules, path), "utf8");
    const lines = text.split("\n");
    if (text.includes("\0") || lines.some((line) => line.length > 1000)) continue;
    const file = `src/${path.replaceAll("node_modules", "lib")}`;
    write(join(root, file), text);
    corpus.files.push(file);
    corpus.lines += lines.length;
    corpus.bytes += text.length;
    if (corpus.lines >= wantedLines) break;
  }
  return corpus;
}

function createRepo(bench, name, lines) {
  const cwd = bench.folder(name);
  const corpus = copySources(cwd, lines);
  const rules = Object.entries(PATTERNS).map(([id, patterns]) => ({
    id,
    scope: ["src/**/*.{js,mjs,ts}", "!src/generated/**"],
    behavior: { forbidden_patterns: patterns.map((pattern) => ({ pattern: String(pattern), message: id })) },
  }));
  write(join(cwd, "docs/contracts/house.yml"), Bun.YAML.stringify({ rules: { non_negotiable: rules } }, null, 2));
  bench.once(["git", "init", "-q"], { cwd });
  bench.once(["git", "add", "."], { cwd });
  return { cwd, ...corpus };
}

function compareWithRipgrep(bench, { cwd, lines, bytes, files }) {
  const patterns = Object.values(PATTERNS).flat();
  const sources = patterns.flatMap(({ source, ignoreCase }) => ["-e", ignoreCase ? `(?i:${source})` : source]);
  const commands = {
    // Without --no-unicode, PCRE2 is slower and its \w is not JavaScript's.
    ripgrep: [[Bun.which("rg"), "-P", "--no-unicode", "-n", "--hidden", ...sources, "src"], { cwd }],
    specflo: [[BINARY, "contract", "check"], { cwd, exitCode: 1 }],
  };
  const runs = Array.from({ length: 8 }, () => [bench.once(...commands.ripgrep), bench.once(...commands.specflo)]);
  const [theirs, ours] = runs[0].map(({ stdout }) => new Set(stdout.toString().match(/^src\/[^:]+:\d+/gm)));
  const different = [...theirs.symmetricDifference(ours)];
  if (different.length > 0 || ours.size === 0) throw new Error(`The hits differ from ripgrep's: ${different}`);

  const [ripgrep, specflo] = [0, 1].map((side) => median(runs.slice(1).map((pair) => pair[side].ms)));
  const size = `${lines} lines, ${(bytes / 1e6).toFixed(0)} MB, ${files.length} files, ${patterns.length} patterns`;
  bench.row("rg -P", ripgrep, "", size);
  const verdict = `faster than rg -P, the same ${ours.size} lines hit${specflo > ripgrep ? "  OVER" : ""}`;
  bench.row("contract check", specflo, `${(ripgrep / specflo).toFixed(1)}x`, verdict);
}

export default function contracts(bench) {
  const large = createRepo(bench, "contracts-large", 1_000_000);
  if (Bun.which("rg")) compareWithRipgrep(bench, large);
  else console.log("Install ripgrep to compare with it.");
  const small = createRepo(bench, "contracts-small", 100_000);
  bench.time("contract check, 100,000 lines", ["contract", "check"], { cwd: small.cwd, exitCode: 1, runs: 7 });
  bench.time("contract check, 1M lines", ["contract", "check"], { cwd: large.cwd, exitCode: 1, runs: 7 });

  const { cwd } = large;
  const clean = readFileSync(join(CHECKOUT, "src/core/workspace/writer.ts"), "utf8");
  const edit = (label, text, options) => {
    const file_path = join(options.cwd, "src/edited.ts");
    write(file_path, text);
    const stdin = JSON.stringify({ cwd: options.cwd, tool_name: "Edit", tool_input: { file_path } });
    bench.time(`hook edited, ${label}`, ["hook", "edited"], { stdin, must: 5, ...options });
  };
  edit("a clean file", clean, { cwd });
  edit("a file with a violation", `${clean}debugger;\n`, { cwd });
  bench.specflo(["init"], { cwd });
  bench.specflo(["quick", "Fix", "--check", "test -d src"], { cwd });
  bench.specflo(["task", "start", "T-01"], { cwd });
  write(join(cwd, "src/broken.ts"), "debugger;\n");
  bench.time("task done refused by a contract, 1M lines", ["task", "done"], { cwd, exitCode: 1, runs: 7 });
  edit("a repo with no contracts", clean, { cwd: bench.folder("contracts-none") });
}
