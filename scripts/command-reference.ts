// `bun scripts/command-reference.ts` writes docs/commands.md from the command classes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { byCategory, flagRows, type Manual, nameOf, synopsisOf } from "../src/cli/help/manual.ts";
import { GLOBAL_OPTIONS } from "../src/cli/help/overview.ts";
import { readManuals } from "../src/cli/help/read-classes.ts";

export const REFERENCE_FILE = join(import.meta.dir, "../docs/commands.md");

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
    table(["Topic", "Commands"], index),
    "Every command takes `--help`. These options go before the command:",
    optionTable(GLOBAL_OPTIONS),
    ...groups.flatMap(([category, commands]) => [`## ${category} commands`, ...commands.flatMap(section)]),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

if (import.meta.main) writeFileSync(REFERENCE_FILE, await commandReference());
