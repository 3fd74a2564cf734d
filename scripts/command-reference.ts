// `bun scripts/command-reference.ts` writes docs/commands.md from the command classes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { byCategory, flagRows, type Manual, nameOf, synopsisOf } from "../src/cli/help/manual.ts";
import { GLOBAL_OPTIONS } from "../src/cli/help/overview.ts";
import { readManuals } from "../src/cli/help/read-classes.ts";

export const REFERENCE_FILE = join(import.meta.dir, "../docs/commands.md");

/** tests/cli/conventions.test.ts holds every command to these. */
const CONVENTIONS = [
  "**Values.** Capitals stand for a value of yours, and `a|b` for a choice. A `DURATION` is `90s`, `10m` or `2h`; a bare number counts seconds.",
  "**Flags.** A flag takes the same kind of value everywhere. The exceptions are `--check`, `--file`, `--format`, `--from`, `--harness`, `--scope` and `--supersedes`, which follow their command.",
  "**JSON.** `--json` prints one object on one line, or one a line for a stream. Keys are snake_case. A list sits under a key. One count ends in `_count`, and several sit in `counts`. A key keeps its type, but for `files`, `from`, `scope`, `tokens` and a setting's `value`.",
  "**Names.** A record names itself by `id`, `slug` or `name`, and another by its noun: `project`, `task`, `agent`. That key holds the name or, as `task` does in a brief, the whole record. Times are ISO 8601 in UTC, and durations end in `_ms`.",
  "**Paths.** In JSON, `path`, `dir`, `root` and an agent's own paths are absolute, and `file`, `log` and the rest start at the repo's root. Text gives paths from the root, but a log's in full under `-C` or `SPECFLO_DIRECTORY`.",
  "**Failure.** `ok` is true when the exit code is 0. A failed gate still prints its JSON. A refusal prints nothing on stdout and `error: ...` on stderr, followed under `--json` by `code: ...`, whose value is stable.",
  "**Kept from the Python specflo.** `agent list` and `lease list` print a bare array, `idle_limit` counts seconds, the `path` of `checkpoint` starts at the root, and the agent verbs write `Error:`.",
];

/** Outside code spans, markdown would take `<slug>` for a tag and `*.ts` for emphasis. */
const prose = (text: string): string =>
  text.replace(/(`[^`]*`)|[<*\\]/g, (match, span?: string) => span ?? `\\${match}`);

function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

function optionTable(options: readonly (readonly [string, string])[]): string {
  const rows = options.map(([flag, description]) => [`\`${flag}\``, prose(description)]);
  return table(["Option", "Meaning"], rows);
}

function section(manual: Manual): string[] {
  const { description, details, examples } = manual;
  const options = flagRows(manual);
  const exampleLines = examples.map(([label, line]) => `# ${label}\n${line}`);
  return [
    `### ${nameOf(manual)}`,
    prose(description).replace(/\.?$/, "."),
    `Usage: \`${nameOf(manual)} ${synopsisOf(manual)}\``,
    prose(details),
    options.length > 0 ? optionTable(options) : "",
    examples.length > 0 ? `\`\`\`sh\n${exampleLines.join("\n")}\n\`\`\`` : "",
  ];
}

export async function commandReference(): Promise<string> {
  const groups = byCategory((await readManuals()).filter(({ category }) => category !== null));
  const link = (manual: Manual): string => `[${nameOf(manual)}](#${manual.path.join("-")})`;
  const index = groups.map(([category, commands]) => [category, commands.map(link).join(", ")]);
  const blocks = [
    "# Commands",
    "Generated from the command classes by `bun scripts/command-reference.ts`. Change a class, not this page.",
    "Every command takes `--help`. These options go before the command:",
    optionTable(GLOBAL_OPTIONS),
    "## Conventions",
    CONVENTIONS.map((line) => `- ${line}`).join("\n"),
    "## By topic",
    table(["Topic", "Commands"], index),
    ...groups.flatMap(([category, commands]) => [`## ${category} commands`, ...commands.flatMap(section)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(REFERENCE_FILE, await commandReference());
