import { benchProject, fillRepo } from "../inputs.ts";
import { median } from "../measure.ts";

/** What `task done` costs beyond its check, which is mostly git's look at the working tree. */
export default function proof(bench) {
  for (const files of [200, 50_000]) {
    const { cwd, run, ready, restore } = benchProject(bench, `files-${files}`, 50);
    fillRepo(bench, cwd, files);
    const sample = (argv) => median(Array.from({ length: 9 }, () => bench.once(argv, { cwd }).ms));
    const before = () => {
      restore();
      run("task", "start", ready);
    };
    const { ms, floor } = bench.time(`task done, ${files} files`, ["task", "done"], { cwd, before, runs: 9 });
    const [overhead, status] = [
      ms - sample(["/bin/sh", "-c", "test -d docs"]),
      sample(["git", "status", "--porcelain"]),
    ];
    bench.row(
      "  less its check",
      overhead,
      `${(overhead / floor).toFixed(1)}x`,
      `${(overhead / status).toFixed(1)}x git status`,
    );
    bench.time(`verify, ${files} files`, ["verify"], { cwd, runs: 9 });
  }
}
