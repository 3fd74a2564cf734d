import { SpecfloError } from "../core/errors.ts";
import { columns } from "./columns.ts";
import { print, STDERR, STDOUT } from "./output.ts";
import { cliOf, commandPaths, loadCommand, optionsOf, type SpecfloClass } from "./registry.ts";

export function commandHelp(command: SpecfloClass): string {
  const cli = cliOf([command]);
  const { description = "", details, examples = [] } = command.usage ?? {};
  const options = optionsOf(cli, command)
    .filter(({ hidden }) => !hidden)
    .map(({ nameSet, arity, required, description }) => [
      nameSet.join(", ") + " VALUE".repeat(arity),
      `${description ?? ""}${required ? " (required)" : ""}`,
    ]);
  return [
    description,
    `Usage: ${cli.definition(command)?.usage}`,
    details && cli.definition(command)?.details?.trim(),
    options.length > 0 && `Options:\n${columns(options, "  ")}`,
    ...examples.map(([label, example]) => `${label}:\n  ${example.replaceAll("$0", "specflo")}`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Answers a command line that names no command: `--help`, a bare group, or a mistake. */
export async function answerWithoutCommand(args: readonly string[]): Promise<number> {
  const asked = args.some((arg) => ["--help", "-h", "help"].includes(arg));
  const words = args.filter((arg) => !arg.startsWith("-") && arg !== "help");
  const under = (prefix: readonly string[]): string[][] =>
    commandPaths().filter((path) => prefix.every((word, index) => path[index] === word));
  const commands = await Promise.all(under(words).map(loadCommand));
  if (commands.length === 0) {
    const group = await Promise.all(under(words.slice(0, 1)).map(loadCommand));
    const message = `Unknown command ${words.join(" ")}. See \`specflo --help\`.`;
    throw new SpecfloError("usage", message, group[0]?.usageExitCode ?? 2);
  }
  const rows = commands.flatMap(({ paths, usage }) =>
    usage ? [[paths?.[0]?.join(" ") ?? "", usage.description ?? ""]] : [],
  );
  print(asked ? STDOUT : STDERR, `Usage: specflo [-C DIR] [--project SLUG] <command>\n\n${columns(rows, "  ")}`);
  return asked ? 0 : words.length > 0 ? (commands[0]?.usageExitCode ?? 2) : 2;
}
