// `npm run bench -- pipeline` runs only the suites whose names are given.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createBench } from "./measure.ts";

const base = mkdtempSync(join(tmpdir(), "specflo-bench-"));
process.on("exit", () => rmSync(base, { recursive: true, force: true }));

async function compile(name, source) {
  const outfile = join(base, name);
  writeFileSync(`${outfile}.ts`, source);
  await Bun.build({ entrypoints: [`${outfile}.ts`], bytecode: true, minify: true, compile: { outfile } });
  return outfile;
}

const floor = await compile("floor", 'console.log("floor");');
const peak = await compile(
  "peak",
  `const stdio = ["inherit", "ignore", "ignore"];
   console.log(String(Bun.spawnSync(process.argv.slice(2), { stdio }).resourceUsage.maxRSS));`,
);

console.log(`Bun ${Bun.version}, ${process.platform} ${process.arch}, ${cpus().length} cores (${cpus()[0].model})`);
console.log("Median time, its ratio to a compiled Bun program that prints one line, and peak memory.");
const bench = createBench(base, { floor, peak });
const wanted = process.argv.slice(2);
for (const [file, load] of Object.entries(import.meta.glob("./suites/*.ts"))) {
  const name = basename(file, ".ts");
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  console.log(`\n${name}`);
  await (await load()).default(bench);
}
