import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PLAN = "docs/projects/bench/plan.md";

/** Two branches that each add a tenth as many tasks again, under the same IDs. */
function diverged(bench, size) {
  const cwd = bench.folder(`merging/${size}`);
  const git = (args, exitCode = 0) => bench.once(["git", ...args], { cwd, exitCode }).stdout.toString();
  const specflo = (args, stdin?) => bench.specflo(args, { cwd, stdin });
  const addTasks = (name, count) => {
    const task = (index) => ({
      text: `${name} ${index}`,
      acceptance: "It works",
      check: `test -f ${name}${index}`,
      from: "REQ-01",
    });
    specflo(["task", "add", "--batch", "-"], JSON.stringify(Array.from({ length: count }, (_, index) => task(index))));
    git(["add", "-A"]);
    git(["commit", "-qm", name]);
  };
  git(["init", "-q", "-b", "main"]);
  specflo(["init"]);
  specflo(["quick", "Bench", "--check", "test -f x"]);
  addTasks("base", size - 1);
  git(["checkout", "-qb", "feature"]);
  addTasks("theirs", size / 10);
  git(["checkout", "-q", "main"]);
  addTasks("ours", size / 10);
  return { cwd, git };
}

export default function merging(bench) {
  for (const size of [50, 200, 2000]) {
    const { cwd, git } = diverged(bench, size);
    const runs = size > 200 ? 5 : 11;
    const base = git(["show", `main^:${PLAN}`]);
    const [O, A, B, ours] = ["O", "A", "B", "ours"].map((name) => join(cwd, ".git", name));
    writeFileSync(O, base);
    writeFileSync(ours, readFileSync(join(cwd, PLAN)));
    writeFileSync(B, base.replace("— base 1\n", "— Reworded\n"));
    git(["checkout", "-qb", "reworded", "main^"]);
    copyFileSync(B, join(cwd, PLAN));
    git(["commit", "-qam", "Reword"]);
    const reworded = git(["rev-parse", "HEAD"]).trim();
    git(["checkout", "-q", "main"]);
    bench.time(`merge-driver, ${size} tasks`, ["merge-driver", O, A, B, PLAN], {
      cwd,
      runs,
      before: () => copyFileSync(ours, A),
    });
    // In a real merge git names the other side, and the driver then reads the project's other files too.
    bench.time(`merge-driver, in a merge, ${size} tasks`, ["merge-driver", O, A, B, PLAN], {
      cwd,
      runs,
      env: { [`GITHEAD_${reworded}`]: "reworded" },
      before: () => copyFileSync(ours, A),
    });
    bench.time(`validate, on a branch, ${size} tasks`, ["validate", "plan"], { cwd, runs });
    bench.time(`repair, nothing to mend, ${size} tasks`, ["repair"], { cwd, runs });

    const conflict = () => {
      git(["reset", "-q", "--hard"]);
      git(["merge", "feature"], 1);
    };
    conflict();
    bench.time(`repair --dry-run, mid-merge, ${size} tasks`, ["repair", "--dry-run"], { cwd, runs });
    bench.time(`repair, mid-merge, ${size} tasks`, ["repair"], { cwd, runs, before: conflict });
    git(["commit", "-qm", "Merge"]);
    bench.time(`validate, after a merge, ${size} tasks`, ["validate", "plan"], { cwd, runs });
  }
}
