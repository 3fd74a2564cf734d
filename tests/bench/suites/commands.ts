import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { benchProject, PLAN } from "../inputs.ts";

const READS = [
  "decision list",
  "milestone show M-01",
  "config get autonomy",
  "prompt builder",
  "doctor",
  "guide --json",
  "--help",
  "__complete bash -- task start T",
  "completion bash",
  "task add --help",
  "hook print",
];

/** Each write, and what must have been run before it. */
const WRITES = [
  ["new Another"],
  ["switch bench", "new Another"],
  ["shelve"],
  ["resume", "shelve"],
  ["summary Text"],
  ["project edit --priority 1"],
  ["index"],
  ["auto"],
  ["reopen"],
  ["advance", "reopen"],
  ["review start"],
  ["review done --verdict ready-to-merge", "review start"],
  ["decision edit D-01 --rationale Other"],
  ["requirement add --text More --acceptance Seen"],
  ["requirement edit REQ-01 --acceptance Other"],
  ["requirement drop REQ-14 --reason Cut", "requirement add --text More --acceptance Seen"],
  ["milestone add --text More --exit Seen"],
  ["task block T-30"],
  ["task reopen T-01"],
  ["task rewire --from T-30 --to T-01"],
  ["task set-milestone T-50 M-09"],
  ["spec add --area core --text Holds --acceptance Seen"],
  ["contract init"],
  ["contract add NEW-001 --scope docs/** --forbid /zzz/ --violation zzz"],
  ["contract baseline", "contract init"],
  ["hook uninstall --harness claude-code", "hook install --harness claude-code"],
  ["plan start"],
  ["egress local"],
  ["ci install --setup true"],
  ["extension install --scope project"],
  ["extension uninstall --scope project", "extension install --scope project"],
  ["skills update --scope project", "skills install --scope project --harness pi"],
  ["skills uninstall --scope project", "skills install --scope project --harness pi"],
  ["prompt add observer notes --source docs/projects/bench/checkpoint.md"],
  ["prompt remove observer notes", "prompt add observer notes --source docs/projects/bench/checkpoint.md"],
  ["serve pool init --root .specflo/pool"],
  ["serve pool validate --root .specflo/pool", "serve pool init --root .specflo/pool"],
  ["contract waive SECRET-001 --reason Later --expires 30d", "contract init"],
];

/** The commands that no other suite times, on a plan of 50 tasks. */
export default async function commands(bench) {
  const { cwd: saved } = benchProject(bench, "commands-saved", 50);
  const cwd = bench.folder("commands");
  bench.folder("home/.pi/agent");
  const reset = () => {
    for (const folder of [".specflo", ".github", ".pi", ".agents", ".claude", "docs"])
      rmSync(`${cwd}/${folder}`, { recursive: true, force: true });
    cpSync(saved, cwd, { recursive: true, force: false });
  };
  reset();
  for (const read of READS) bench.time(read, read.split(" "), { cwd, runs: 11, must: 3 });
  for (const read of ["status", "next", "task list", "--help"])
    await bench.timeOnTerminal(`${read}, on a terminal`, read.split(" "), { cwd });
  for (const [write, setUp] of WRITES) {
    const before = () => {
      reset();
      if (setUp) bench.specflo(setUp.split(" "), { cwd });
    };
    bench.time(write.replace(/ --.*/, ""), write.split(" "), { cwd, runs: 11, must: 5, before });
  }

  const complete = () => {
    reset();
    writeFileSync(
      `${cwd}/${PLAN}`,
      readFileSync(`${cwd}/${PLAN}`, "utf8").replaceAll("Progress: pending", "Progress: done"),
    );
    for (const step of ["review start", "review done --verdict ready-to-merge", "advance"])
      bench.specflo(step.split(" "), { cwd });
  };
  bench.time("archive", ["archive"], { cwd, runs: 11, must: 5, before: complete });

  const change = `${cwd}/openspec/changes/add-export`;
  const each = (count, line) => Array.from({ length: count }, (_, n) => line(n + 1)).join("\n");
  const requirement = (n) =>
    `### Requirement: Format ${n}\nIt SHALL export.\n\n#### Scenario: Asked\n- **WHEN** asked\n- **THEN** it does\n`;
  mkdirSync(`${change}/specs/export`, { recursive: true });
  writeFileSync(`${change}/proposal.md`, "## Why\nPeople ask for exports.\n");
  writeFileSync(`${change}/specs/export/spec.md`, `## ADDED Requirements\n\n${each(13, requirement)}`);
  writeFileSync(`${change}/tasks.md`, `## 1. Build\n${each(50, (n) => `- [ ] 1.${n} Write part ${n}`)}\n`);
  bench.time("import, one change of 50 tasks", ["import"], { cwd, runs: 11, must: 5, before: reset });

  writeFileSync(`${cwd}/message`, "Write the header, for T-01\n");
  bench.time("hook commit-msg", ["hook", "commit-msg", "message"], { cwd, runs: 11, must: 3 });

  writeFileSync(`${cwd}/ticket.md`, "# Export\n\n## Acceptance criteria\n- Two orders give two rows, as REQ-01 asks\n");
  bench.time("audit, a ticket with gaps", ["audit", "ticket.md"], { cwd, runs: 11, must: 3, exitCode: 1 });
}
