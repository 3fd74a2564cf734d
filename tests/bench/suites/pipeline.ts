import { benchProject, manyProjects } from "../inputs.ts";

const READS = [
  "status",
  "status --json",
  "next",
  "task list --json",
  "task list",
  "task show",
  "milestone list",
  "requirement list",
  "validate plan",
  "doc show plan",
  "hook reseed --continue",
  "checkpoint",
  "trace --json",
  "review brief",
  "log",
];
/** Reads and writes, as ratios to the floor. The largest plan is there to show that cost grows linearly. */
const MUST = { 50: [3, 5], 2000: [10, 15], 20000: [] };

export default function pipeline(bench) {
  for (const size of [50, 2000, 20_000]) {
    const { cwd, run, ready, restore } = benchProject(bench, `tasks-${size}`, size);
    const [read, write] = MUST[size];
    const runs = size > 2000 ? 5 : 21;
    const time = (label, args, options) =>
      bench.time(`${label}, ${size} tasks`, args, { cwd, runs, must: write, before: restore, ...options });
    for (const command of READS) time(command, command.split(" "), { must: read, before: undefined });

    const task = { text: "One more", acceptance: "It works", check: "test -d docs", from: "REQ-01", milestone: "M-10" };
    time("task add", ["task", "add", ...Object.entries(task).flatMap(([flag, value]) => [`--${flag}`, value])]);
    time("task add --batch of 12", ["task", "add", "--batch", "-"], {
      stdin: Bun.YAML.stringify(
        Array.from({ length: 12 }, () => ({ ...task })),
        null,
        2,
      ),
    });
    time("task start", ["task", "start", ready]);
    time("next --claim", ["next", "--claim", "--as", "bench"]);
    time("task edit", ["task", "edit", ready, "--depends-on", "T-01"]);
    time("task note", ["task", "note", ready, "A note"]);
    time("task drop", ["task", "drop", ready, "--reason", "Not needed"]);
    time("section set", ["section", "set", "plan", "Approach", "--text", "In order"]);
    time("decision add", ["decision", "add", "--text", "One more"]);
    time("approve", ["approve", ready, "--reason", "Agreed"]);
    const start = () => {
      restore();
      run("task", "start", ready);
    };
    time("task done, with its check", ["task", "done"], { before: start });
    if (size > 50) continue;
    time("quick", ["quick", "A small fix", "--check", "test -d docs"]);
    time("config set", ["config", "set", "autonomy", "safe"], { before: () => run("config", "unset", "autonomy") });
    for (const command of ["guide", "config list", "--version"]) time(command, command.split(" "), { must: read });
  }

  const cwd = manyProjects(bench, 500);
  for (const command of ["list", "list --json", "next --all-projects"])
    bench.time(`${command}, 500 projects`, command.split(" "), { cwd, must: 10 });
}
