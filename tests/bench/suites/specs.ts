import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const AREAS = 50;

/** One source file and one check for each requirement. One in ten also names a glob. */
function repoWith(bench, count) {
  const cwd = bench.folder(`specs/${count}`);
  const specflo = (args, items) => bench.specflo(args, { cwd, stdin: items && JSON.stringify(items) });
  bench.once(["git", "init", "-q"], { cwd });
  specflo(["init"]);
  const items = Array.from({ length: count }, (_, at) => {
    const [area, file] = [`area${at % AREAS}`, `src/area${at % AREAS}/part${at}.ts`];
    mkdirSync(join(cwd, "src", area), { recursive: true });
    writeFileSync(join(cwd, file), `export const part = ${at};\n`.repeat(40));
    return {
      area,
      text: `Part ${at} keeps its promise`,
      acceptance: `The answer of part ${at} is the same on every call, with token${at}x in it`,
      scenario: [`Given part ${at}, when it is called twice, then both answers match`],
      check: `test -d src/${area}`,
      files: at % 10 === 0 ? `${file}, src/${area}/part${at}*.ts` : file,
    };
  });
  if (count > 0) {
    specflo(["spec", "add", "--batch", "-"], items);
    specflo(["verify", "--record"]);
  }
  specflo(["quick", "Mend a part", "--check", "test -d src", "--files", "src/area7/part7.ts"]);
  bench.once(["git", "add", "-A"], { cwd });
  return { cwd, runs: 11 };
}

export default function specs(bench) {
  bench.time("task show, no living specs", ["task", "show", "T-01"], { ...repoWith(bench, 0), must: 3 });
  const small = repoWith(bench, 500);
  bench.time("drift, 500 living", ["drift", "--strict"], small);
  const large = repoWith(bench, 5000);
  const limited = { ...large, must: 40 };
  bench.time("drift, 5,000 living over 5,000 files", ["drift", "--strict"], limited);
  bench.time("spec find, 5,000 living, one match", ["spec", "find", "token4242x"], limited);
  bench.time("spec find --json, 5,000 living, all match", ["spec", "find", "promise", "--json"], limited);
  bench.time("spec find --file, 5,000 living", ["spec", "find", "--file", "src/area7/part7.ts"], limited);
  bench.time("spec show ID, 5,000 living", ["spec", "show", "AREA7-50"], { ...large, must: 10 });
  bench.time("task show, 5,000 living", ["task", "show", "T-01"], { ...large, must: 10 });
  bench.time("status, 5,000 living", ["status"], { ...large, must: 3 });
}
