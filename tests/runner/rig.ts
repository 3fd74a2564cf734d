import { join } from "node:path";
import { DIR, LEDGER, project } from "../support/projects.ts";

export const REPORT = `${DIR}/report.md`;
export const PASS = `echo '{"verdict": "ready-to-merge"}'`;

/** Tasks that are each done once their own file exists. */
export const fileTasks = (count) => Array.from({ length: count }, (_, index) => ({ check: `test -f T-0${index + 1}` }));

export const runProject = (options) => project({ git: true, files: { "app.txt": "one\n" }, ...options });

/**
 * The `--command` of an agent made of shell, one script a role. It keeps each prompt, in order, where `prompts` finds
 * it, and gives the scripts $N, the count of this task's or role's calls, and $OUT, a folder outside the repo.
 */
export function shellAgent(
  box,
  { builder = 'touch "$SPECFLO_TASK"', reviewer = PASS, coach = ":", adversary = PASS } = {},
) {
  const script = join(box.base, "agent.sh");
  const cases = Object.entries({ builder, reviewer, coach, adversary }).map(([role, body]) => `${role})\n${body}\n;;`);
  box.write(
    script,
    `OUT='${box.base}'; who=\${SPECFLO_TASK:-$SPECFLO_ROLE}; N=1
while [ -f "$OUT/$who.$N.prompt" ]; do N=$((N + 1)); done
cat > "$OUT/$who.$N.prompt"
case $SPECFLO_ROLE in\n${cases.join("\n")}\nesac\n`,
  );
  return ["--command", `sh ${script}`];
}

export function prompts(box, who) {
  const files = [...new Bun.Glob(`${who}.*.prompt`).scanSync({ cwd: box.base, absolute: true })];
  return files.sort().map((file) => box.read(file));
}

export function parseRun({ code, stdout, stderr }) {
  const events = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
  const last = events.at(-1);
  if (last?.event !== "stop") throw new Error(`The run exited ${code} with no stop event\n${stdout}${stderr}`);
  return { code, events, reason: last.reason, message: last.message, output: last.output };
}

export const run = (box, ...flags) => parseRun(box.run("run", "--json", ...flags));
export const runServed = async (box, ...flags) => parseRun(await box.start("run", "--json", ...flags).done);

export const subjects = (box) => box.git("log", "--reverse", "--format=%s").split("\n").slice(1);
export const refs = (box) => box.git("for-each-ref", "--format=%(refname)", "refs/specflo").split("\n").filter(Boolean);
export const progress = (box) => box.json("task", "list").tasks.map((task) => task.progress);
export const codeChanges = (box) => box.git("status", "--porcelain", "--", ".", ":!docs", ":!.specflo");

export function ledgerSteps(box, step) {
  const events = box.read(LEDGER).trim().split("\n").map(JSON.parse);
  return events.filter((event) => event.step === step).map(({ ids, detail }) => ({ task: ids[0], ...detail }));
}

export function isAlive(pid) {
  const state = Bun.spawnSync(["ps", "-o", "stat=", "-p", String(pid)])
    .stdout.toString()
    .trim();
  return state !== "" && !state.startsWith("Z");
}
