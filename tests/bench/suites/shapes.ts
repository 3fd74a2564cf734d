import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { benchProject } from "../inputs.ts";

const earlier = (n, count) => Array.from({ length: Math.min(n, count) }, (_, back) => `T-${n - back}`);

/** Plans unlike the usual one: each is a size, and what happens to every task. */
const SHAPES = {
  "200 tasks of 16 KB": [
    200,
    (task) => ({ ...task, acceptance: "ünïcode, `code` and a - dash, TODO lists\n".repeat(400) }),
  ],
  "2,000 tasks, all ready": [2000, (task) => ({ ...task, "depends-on": [] })],
  "2,000 tasks, 40 dependencies each": [2000, (task, n) => ({ ...task, "depends-on": earlier(n, 40) })],
  "2,000 tasks, all on one file": [2000, (task) => ({ ...task, "depends-on": [], files: "src/**/*.ts, README.md" })],
};
const READS = ["status --json", "next --as other", "task list", "validate plan", "trace --json", "review brief"];

function timeAll(bench, label, { cwd, run, ready, restore }) {
  const time = (name, args, before) => bench.time(`${name}, ${label}`, args, { cwd, runs: 5, before });
  const start = () => {
    restore();
    run("next", "--claim", "--as", "first");
  };
  start();
  for (const read of READS) time(read.replace(/ --.*/, ""), read.split(" "));
  time("task edit", ["task", "edit", ready, "--check", "test -d .specflo"], restore);
  time("task done", ["task", "done"], start);
}

export default function shapes(bench) {
  for (const [index, [label, [size, shape]]] of Object.entries(SHAPES).entries()) {
    timeAll(bench, label, benchProject(bench, `shape-${index}`, size, shape));
  }

  const project = benchProject(bench, "long-ledger", 50);
  const ledger = join(project.cwd, "docs/projects/bench/ledger.jsonl");
  const check = { ...JSON.parse(readFileSync(ledger, "utf8").trim().split("\n").at(-1)), ids: ["T-01"] };
  appendFileSync(
    ledger,
    Array.from({ length: 20_000 }, (_, n) => `${JSON.stringify({ ...check, key: `k${n}` })}\n`).join(""),
  );
  timeAll(bench, "20,000 ledger events", project);
  bench.time("log, 20,000 ledger events", ["log"], { cwd: project.cwd, runs: 5 });
}
