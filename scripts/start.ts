// `npm start` takes a sample repo through all four phases. `npm start -- <args>` runs specflo instead.
import { mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import colors from "picocolors";
import { shellQuote } from "../src/core/workspace/child-process.ts";

const checkout = join(import.meta.dir, "..");
const binary = join(checkout, "dist", "specflo");
const built = Bun.spawnSync([process.execPath, "build.ts"], { cwd: checkout, stdout: 2, stderr: 2 });
if (!built.success) process.exit(1);

const args = process.argv.slice(2);
if (args.length > 0) {
  const cwd = process.env.INIT_CWD ?? process.env.npm_config_local_prefix;
  process.exit(Bun.spawnSync([binary, ...args], { cwd, stdio: ["inherit", "inherit", "inherit"] }).exitCode ?? 1);
}

const repo = realpathSync(mkdtempSync(join(tmpdir(), "specflo-tour-")));
const env = { PATH: process.env.PATH, HOME: repo, GIT_CONFIG_NOSYSTEM: "1" };

function heading(text: string): void {
  console.log(colors.bold(`\n# ${text}`));
}

function run(argv: readonly string[], expected = 0): string {
  const { exitCode, stdout, stderr } = Bun.spawnSync([...argv], { cwd: repo, env });
  if (exitCode !== expected)
    throw new Error(`${argv.join(" ")} exited ${exitCode}, not ${expected}\n${stdout}${stderr}`);
  return `${stdout}${stderr}`.trimEnd();
}

function show(words: readonly string[], expected = 0): void {
  console.log(colors.cyan(`\n$ specflo ${words.map(shellQuote).join(" ")}`));
  console.log(run([binary, ...words], expected) + (expected === 0 ? "" : colors.red(`\n(exit ${expected})`)));
}

const specflo = (...words: string[]): void => show(words);

function commit(message: string): void {
  run(["git", "add", "-A"]);
  run(["git", "-c", "user.name=Tour", "-c", "user.email=tour@example.invalid", "commit", "-q", "-m", message]);
}

writeFileSync(join(repo, "greet.sh"), 'echo "Hello"\n');
writeFileSync(
  join(repo, "test.sh"),
  'got=$(sh greet.sh Ada)\n[ "$got" = "Hello, Ada" ] || { echo "expected Hello, Ada; got $got"; exit 1; }\n',
);
run(["git", "init", "-q"]);
commit("A greeter that ignores its argument");

heading(`A sample repo, in ${repo}`);
specflo("init");
specflo("new", "Greet by name");

heading("Brainstorm: record what was decided");
specflo("decision", "add", "--text", "The name is the first argument", "--rationale", "Nothing to configure");
specflo("section", "set", "brainstorm", "Out of scope", "--text", "Other languages");
specflo("advance");

heading("Spec: say what must be true");
specflo("requirement", "add", "--text", "It greets by name", "--acceptance", "Ada gets Hello, Ada", "--from", "D-01");
specflo("section", "set", "spec", "In scope", "--text", "greet.sh");
specflo("section", "set", "spec", "Out of scope", "--text", "Other languages");
specflo("advance");

heading("Plan: give each task a check");
specflo(
  "task",
  "add",
  "--text",
  "Print the name",
  "--acceptance",
  "The test passes",
  "--check",
  "sh test.sh",
  "--from",
  "REQ-01",
);
specflo("advance");

heading("Execute: saying that it is done does not make it so");
specflo("task", "start", "T-01");
show(["task", "done", "T-01"], 1);

heading("Now greet.sh is mended");
writeFileSync(join(repo, "greet.sh"), 'echo "Hello, $1"\n');
specflo("task", "done", "T-01");
commit("Greet by name");

heading("Review, and complete: every check runs again");
specflo("review", "start");
specflo("review", "done", "--verdict", "ready-to-merge");
specflo("advance");
specflo("trace");
console.log(`\nThe files are in ${join(repo, "docs/projects/greet-by-name")}.`);
