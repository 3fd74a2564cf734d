import { SpecfloError } from "../core/errors.ts";
import { columns } from "./columns.ts";
import { below, loadCatalog } from "./help/catalog.ts";
import { manualOf } from "./help/manual.ts";
import { everyCommand, groupHelp, overview } from "./help/overview.ts";
import { suggestCommands } from "./help/suggest.ts";
import { print, STDERR, STDOUT } from "./output.ts";
import { commandPaths, findCommandPath, loadCommand, type SpecfloClass } from "./registry.ts";

const HELP_FLAGS = ["--help", "-h"];

export function commandHelp(command: SpecfloClass): string {
  const { description, usage, details, options, examples } = manualOf(command);
  const name = `${command.paths?.[0]?.join(" ")} `;
  const subcommands = commandPaths().filter((path) => path.join(" ").startsWith(name));
  return [
    description,
    `Usage: ${usage}`,
    details,
    options.length > 0 && `Options:\n${columns(options, "  ")}`,
    ...examples.map(([label, example]) => `${label}:\n  ${example}`),
    subcommands.length > 0 && `Subcommands: ${subcommands.map((path) => path.join(" ")).join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Answers a command line that names no command: `--help`, `help COMMAND`, a bare group, or a mistake. */
export async function answerWithoutCommand(args: readonly string[]): Promise<number> {
  const asked = args.some((arg) => arg === "help" || HELP_FLAGS.includes(arg));
  const words = args.filter((arg) => !arg.startsWith("-") && arg !== "help");
  const stray = args[0]?.startsWith("-") && !HELP_FLAGS.includes(args[0]);
  if (stray)
    throw new SpecfloError("usage", `${args[0]} is not an option before a command. See \`specflo --help\`.`, 2);

  const path = asked ? findCommandPath(words) : null;
  if (path) {
    print(STDOUT, commandHelp(await loadCommand(path)));
    return 0;
  }

  const catalog = await loadCatalog();
  const firstUnknown = words.findIndex((_, index) => below(catalog, words.slice(0, index + 1)).length === 0);
  const group = firstUnknown === -1 ? words : words.slice(0, firstUnknown);
  const commands = below(catalog, group);
  const usageExitCode = (group.length > 0 && commands[0]?.command.usageExitCode) || 2;
  if (firstUnknown !== -1) {
    const near = suggestCommands(catalog, words, firstUnknown).map((name) => `\`specflo ${name}\``);
    const message = [
      `Unknown command ${words.slice(0, firstUnknown + 1).join(" ")}.`,
      ...(near.length > 0 ? [`Did you mean ${near.join(" or ")}?`] : []),
      `See \`${["specflo", ...group].join(" ")} --help\`.`,
    ];
    throw new SpecfloError("usage", message.join(" "), usageExitCode);
  }

  const listAll = args.includes("--all") ? everyCommand : overview;
  print(asked ? STDOUT : STDERR, group.length > 0 ? groupHelp(group, commands) : listAll(catalog));
  return asked ? 0 : usageExitCode;
}
