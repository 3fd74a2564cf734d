import { expect, test } from "bun:test";
import { commandReference } from "../../scripts/command-reference.ts";
import { nameOf } from "../../src/cli/help/manual.ts";
import { CATEGORIES, readManuals } from "../../src/cli/help/read-classes.ts";
import { suggestCommands } from "../../src/cli/help/suggest.ts";
import { sandbox } from "../support/sandbox.ts";

const catalog = (await readManuals()).filter(({ category }) => category !== null);

test("the top-level help is one screen and names every command's first word", () => {
  const help = sandbox({ init: false }).ok("--help");
  const lines = help.trimEnd().split("\n");
  expect(lines.length).toBeLessThanOrEqual(30);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  const listed = help.split("\n\n")[1].split(/[\s,*]+/);
  expect(catalog.filter(({ path }) => !listed.includes(path[0])).map(nameOf)).toEqual([]);
});

test("help --all describes every visible command and no hidden one", () => {
  const help = sandbox({ init: false }).ok("help", "--all");
  expect(catalog.filter(({ description }) => !help.includes(description)).map(nameOf)).toEqual([]);
  expect(help).not.toContain("__complete");
});

test("every visible command has a known category, a description and an example", () => {
  const complete = ({ category, description, examples }) =>
    CATEGORIES.includes(category) && description !== "" && examples.length > 0;
  expect(catalog.filter((listed) => !complete(listed)).map(nameOf)).toEqual([]);
});

test("help COMMAND is the same as COMMAND --help", () => {
  const box = sandbox({ init: false });
  expect(box.ok("help", "completion")).toContain("Usage: specflo completion bash|zsh|fish\n");
  expect(box.ok("help", "completion")).toBe(box.ok("completion", "--help"));
});

test("a mistyped command suggests the nearest, and nonsense suggests nothing", () => {
  const box = sandbox({ init: false });
  expect(box.run("docter")).toEqual({
    code: 2,
    stdout: "",
    stderr: "error: Unknown command docter. Did you mean `specflo doctor`? See `specflo --help`.\n",
  });
  expect(box.run("zzzzzz").stderr).toBe("error: Unknown command zzzzzz. See `specflo --help`.\n");
  expect(box.run("--json", "doctor").stderr).toContain("--json is not an option before a command");
});

test.each([
  ["stauts", 0, ["status"]],
  ["STATUS", 0, ["status"]],
  ["req", 0, ["requirement"]],
  ["tasks lst", 0, ["task list"]],
  ["task dnoe T-01", 1, ["task done"]],
  ["done", 0, ["task done", "review done"]],
  ["done review", 0, ["review done"]],
  ["task zzz", 1, []],
])("`%s` is taken for the right command", (typed, known, expected) => {
  const names = ["status", "requirement add", "task done", "task list", "review done"];
  const commands = names.map((name) => ({ path: name.split(" ") }));
  expect(suggestCommands(commands, typed.split(" "), known)).toEqual(expected);
});

test("the command reference has one section for each visible command, with its options", async () => {
  const reference = await commandReference();
  expect(reference.match(/(?<=^### ).*/gm)).toEqual(catalog.map(nameOf));
  expect(reference).toContain("| `--check` | Only say whether there is a newer release |");
});
