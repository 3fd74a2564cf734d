import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildProject } from "../../support/projects.ts";
import { sandboxAt } from "../../support/sandbox.ts";
import { median } from "../measure.ts";

export default function runner(bench) {
  let serial = 0;

  /** The time that a run takes over so many independent tasks, in a repo of 500 files. */
  function timeRun(count, jobs, command) {
    const cwd = bench.folder(`runner/${serial++}`);
    const box = sandboxAt(cwd, bench.env);
    for (let index = 0; index < 500; index++) writeFileSync(join(cwd, `file-${index}.txt`), `${index}\n`);
    box.ok("init");
    box.git("init", "-q");
    const ids = Array.from({ length: count }, (_, index) => `T-${String(index + 1).padStart(2, "0")}`);
    buildProject(box, { tasks: ids.map((id) => ({ check: `test -f ${id}` })) });
    // git reads a file again on every look for as long as its date is that of the index.
    box.exec("sh", "-c", "touch -t 202001010000 file-*");
    box.commit("Start");
    const started = performance.now();
    bench.specflo(["run", "--until", "review", "--jobs", String(jobs), "--command", command], { cwd });
    return performance.now() - started;
  }

  const instant = ': > "$SPECFLO_TASK"';
  for (const jobs of [1, 4]) {
    const each = median([1, 2, 3].map(() => timeRun(20, jobs, instant))) / 20;
    bench.row(`run --jobs ${jobs}, its own cost a task`, each, "", `must 150 ms${each > 150 ? "  OVER" : ""}`);
  }
  const [one, four] = [1, 4].map((jobs) => timeRun(8, jobs, `sleep 2; ${instant}`));
  bench.row("run, 8 tasks of 2 s, --jobs 1", one, "");
  const gain = one / four;
  bench.row(
    "run, 8 tasks of 2 s, --jobs 4",
    four,
    `${gain.toFixed(2)}x`,
    `faster, must 3.3x${gain < 3.3 ? "  UNDER" : ""}`,
  );
}
