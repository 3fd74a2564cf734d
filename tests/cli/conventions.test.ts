import { expect, test } from "bun:test";
import { isAbsolute } from "node:path";
import { nameOf } from "../../src/cli/help/manual.ts";
import { PLACEHOLDERS } from "../../src/cli/help/placeholders.ts";
import { readManuals } from "../../src/cli/help/read-classes.ts";
import { add, project } from "../support/projects.ts";
import { sandbox } from "../support/sandbox.ts";
import { tour } from "./tour.ts";

const catalog = (await readManuals()).filter(({ category }) => category !== null);
const flags = catalog.flatMap((manual) => manual.flags.map((flag) => ({ ...flag, name: flag.names.at(-1), manual })));
const distinct = (values) => [...new Set(values)].sort();

test("a flag takes one kind of value everywhere, but for those that follow their command", () => {
  const varied = [...Map.groupBy(flags, ({ name }) => name)].filter(
    ([, uses]) => distinct(uses.map(({ placeholder }) => placeholder)).length > 1,
  );
  expect(distinct(varied.map(([name]) => name)).join(" ")).toBe(
    "--check --file --format --from --harness --scope --supersedes",
  );
});

test("every flag is in kebab case and described, with one wording for a default and for repeating", () => {
  const strays = flags.filter(
    ({ name, description }) =>
      !/^--[a-z]+(-[a-z]+)*$/.test(name) ||
      !description ||
      /\(default |by default|repeated|\(repeatable/.test(description),
  );
  expect(strays.map(({ manual, name }) => `${nameOf(manual)} ${name}`)).toEqual([]);
});

test("the table of placeholders names no flag that has gone", () => {
  const isUsed = (key) => {
    const [flag, ...path] = key.split(" ").reverse();
    const prefix = path.reverse().join(" ");
    return (
      !flag.startsWith("--") || flags.some(({ name, manual }) => name === flag && nameOf(manual).startsWith(prefix))
    );
  };
  expect(Object.keys(PLACEHOLDERS).filter((key) => !isUsed(key))).toEqual([]);
});

test("help names each value, and completion offers what that name stands for", () => {
  const box = sandbox();
  expect(box.ok("task", "add", "--help")).toMatch(/--from REQ-NN +A req[\s\S]*--priority 1\|2\|3 [\s\S]*--batch FILE /);
  expect(box.ok("__complete", "bash", "--", "trace", "--format", "")).toBe("text\t\nmermaid\t\n");
});

/** These print the formats of other programs, or of a file, as they are. */
const FOREIGN = ["hook print", "hook edited", "agent log", "log"];

const typeOf = (value) => (Array.isArray(value) ? "list" : typeof value === "object" ? "string" : typeof value);

/** Every key in a value, at any depth. Those of `context` are headings, and those of the tallies are what they count. */
function keysIn(value, command) {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value)) return value.flatMap((item) => keysIn(item, command));
  return Object.entries(value).flatMap(([key, inner]) => [
    { command, key, value: inner },
    ...(["context", "counts", "by_state", "proof", "tokens"].includes(key) && !Array.isArray(inner)
      ? []
      : keysIn(inner, command)),
  ]);
}

let toured = null;
async function answers() {
  toured ??= await tour("--json");
  const { root, calls } = toured;
  const printed = calls.flatMap(({ name, code, stdout }) =>
    stdout.split("\n").flatMap((line) => (line ? { name, code, json: JSON.parse(line) } : [])),
  );
  const keys = printed.flatMap(({ name, json }) => (FOREIGN.includes(name) ? [] : keysIn(json, name)));
  const where = (unmet) => distinct(keys.filter(unmet).map(({ command, key }) => `${command}: ${key}`));
  return { root, calls, printed, keys, where };
}

test("the tour runs every command that has --json and exits", async () => {
  const { calls } = await answers();
  const missed = catalog.map(nameOf).filter((name) => !calls.some((call) => call.name === name));
  expect(missed.sort()).toEqual(["completion", "launch", "serve"]);
});

test("an answer is one object on one line, but for streams and the Python specflo's two arrays", async () => {
  const { calls, printed } = await answers();
  const names = (found) => distinct(found.map(({ name }) => name));
  expect(names(calls.filter(({ stdout }) => /\n./.test(stdout)))).toEqual(["agent log", "run"]);
  expect(names(printed.filter(({ json }) => json?.constructor !== Object))).toEqual(["agent list", "lease list"]);
});

test("keys are snake_case", async () => {
  const { where } = await answers();
  expect(where(({ key }) => !/^[a-z]+(_[a-z]+)*$/.test(key))).toEqual([]);
});

/** Where a key has a second type. */
const OTHER_TYPE = {
  // A setting's own.
  value: /^config /,
  // The Python specflo's text, and the ledger's count.
  files: /^(task show|next|quick|run)$/,
  // Where a move began, beside `to`. Elsewhere it lists what an entry comes from.
  from: /^(advance|reopen|task rewire|update)$/,
  // The globs of the contract format.
  scope: /^contract /,
  // The tally in an agent's status file.
  tokens: /^agent /,
};

test("a key is a list, a number, a boolean, or a thing by name or in full, and the same in every command", async () => {
  const { keys } = await answers();
  const present = keys.filter(({ command, key, value }) => value !== null && !OTHER_TYPE[key]?.test(command));
  const varied = [...Map.groupBy(present, ({ key }) => key)].filter(
    ([, uses]) => distinct(uses.map(({ value }) => typeOf(value))).length > 1,
  );
  expect(distinct(varied.map(([key]) => key))).toEqual([]);
});

test("path, dir and root are absolute, and nothing else in the repo is", async () => {
  const { root, where } = await answers();
  const named = (key) => ["path", "dir", "root"].includes(key);
  expect(where(({ key, value }) => named(key) && value !== null && !isAbsolute(value))).toEqual(["checkpoint: path"]);
  expect(where(({ key, value }) => !named(key) && [value].flat().some((item) => item?.startsWith?.(root)))).toEqual([]);
});

test("times are ISO 8601 in UTC, and counts and durations are whole numbers", async () => {
  const { where } = await answers();
  const isTime = (value) => value === null || /^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d{3})?Z)?$/.test(value);
  expect(where(({ key, value }) => /(^|_)(at|on)$/.test(key) && key !== "depends_on" && !isTime(value))).toEqual([]);
  const numbers = ({ key, value }) =>
    key === "counts" ? Object.values(value) : /_(count|ms)$/.test(key) ? [value] : [];
  expect(where((found) => !numbers(found).every(Number.isInteger))).toEqual([]);
});

test("ok agrees with the exit code, and a refusal has one shape", async () => {
  const { calls, printed } = await answers();
  expect(printed.filter(({ code, json }) => "ok" in json && json.ok !== (code === 0))).toEqual([]);
  const refusals = calls.filter(({ stdout }) => stdout === "");
  expect(refusals.map(({ name }) => name)).toEqual(["switch", "task start", "agent last"]);
  for (const { stderr } of refusals) expect(stderr).toMatch(/^error: .*`specflo .*\ncode: [a-z-]+\n$/i);
});

test("the log of a failed check is named so that the caller can open it", () => {
  const box = sandbox();
  box.ok("quick", "Fix", "--check", "echo seen; test -f fixed");
  const logOf = (...words) => /Full log: (.*)/.exec(box.run(...words).stderr)[1];
  expect(logOf("task", "done")).toStartWith(".specflo/logs/");
  expect(logOf("-C", "repo", "task", "done", { cwd: ".." })).toBe(box.path(box.json("task", "done").checks[0].log));
});

test("an entry that was dropped is not called superseded", () => {
  const box = project({ tasks: [{}, {}, {}] });
  box.ok("task", "drop", "T-01", "--reason", "Cut");
  add(box, "task", [{ supersedes: "T-02" }]);
  expect(box.ok("task", "list", "--all")).toMatch(/T-01 +dropped .*\n +T-02 +superseded /);
});

test("quick keeps every --files, as task add does", () => {
  const { task } = sandbox().json("quick", "Fix", "--check", "test -f a", "--files", "a", "--files", "b");
  expect(task.files).toBe("a, b");
});

test("text gives paths from the root, and says what is next in a sentence", async () => {
  const { root, calls } = await tour();
  const lines = calls.flatMap(({ stdout, stderr }) => `${stdout}${stderr}`.split("\n"));
  expect(lines.filter((line) => line.includes(`${root}/`))).toEqual([]);
  expect(lines.filter((line) => /^Next: +[^ A-Z]/.test(line))).toEqual([]);
});
