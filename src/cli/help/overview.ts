import { description } from "../../../package.json";
import { columns } from "../columns.ts";
import { below, byCategory, type Manual, nameOf } from "./manual.ts";

const WIDTH = 80;
const GROUP_MARK = "*";
const USAGE = "Usage: specflo [-C DIR] [--project PROJECT] COMMAND [options]";

/** The options that go before the command. */
export const GLOBAL_OPTIONS = [
  ["-C, --directory DIR", "Run as if started in DIR"],
  ["--project PROJECT", "Work on this project, not the active one"],
  ["--version", "Print the version"],
] as const;

/** One screen: the first word of every command, under what the user is doing. */
export function overview(catalog: readonly Manual[]): string {
  const groups = byCategory(catalog);
  const room = WIDTH - Math.max(...groups.map(([category]) => category.length)) - 4;
  const rows = groups.flatMap(([category, commands]) => {
    const words = new Set(commands.map(({ path }) => path[0] ?? ""));
    const marked = [...words].map((word) => word + (below(catalog, [word]).length > 0 ? GROUP_MARK : ""));
    const lines = Bun.wrapAnsi(marked.join(", "), room).split("\n");
    return lines.map((line, index) => [index === 0 ? category : "", line]);
  });
  return [
    `${description}.\n${USAGE}`,
    columns(rows, "  "),
    columns(GLOBAL_OPTIONS, "  "),
    `${GROUP_MARK} has subcommands. \`specflo help COMMAND\` explains one; \`specflo help --all\`\n` +
      "lists them all. New here? Run `specflo setup`, then `specflo guide`.",
  ].join("\n\n");
}

export function everyCommand(catalog: readonly Manual[]): string {
  const groups = byCategory(catalog).map(([category, commands]) => `${category}:\n${commandList(commands)}`);
  return [USAGE, ...groups].join("\n\n");
}

export function groupHelp(words: readonly string[], commands: readonly Manual[]): string {
  const group = words.join(" ");
  const more = `\`specflo ${group} COMMAND --help\` explains one.`;
  return `Usage: specflo ${group} COMMAND [options]\n\n${commandList(commands)}\n\n${more}`;
}

function commandList(commands: readonly Manual[]): string {
  return columns(
    commands.map((manual) => [nameOf(manual), manual.description]),
    "  ",
  );
}
