import { messageOf, SpecfloError } from "../core/errors.ts";
import type { Invocation, SpecfloCommand } from "./command.ts";
import { cliOf, type OptionInfo, optionsOf, type SpecfloClass } from "./registry.ts";

/** Parses a command line, path included, against its class. Null means that help was asked for. */
export function parseCommand(
  commandClass: SpecfloClass,
  args: readonly string[],
  invocation: Invocation,
): SpecfloCommand | null {
  const cli = cliOf([commandClass]);
  const options = optionsOf(cli, commandClass);
  const input = bindValues(args, options);
  const end = input.indexOf("--");
  const flags = end === -1 ? input : input.slice(0, end);
  if (flags.includes("--help") || flags.includes("-h")) return null;
  try {
    return cli.process(input, invocation as SpecfloCommand["context"]) as SpecfloCommand;
  } catch (error) {
    const help = `See \`specflo ${commandClass.paths?.[0]?.join(" ")} --help\`.`;
    const { usageLine } = require("./help.ts") as typeof import("./help.ts");
    const message = `${causeOf(error, flags, options)} ${help}\n${usageLine(commandClass)}`;
    throw new SpecfloError("usage", message.trimEnd(), commandClass.usageExitCode);
  }
}

/** Clipanion refuses `--text "- a list"` but takes `--text=- a list`, so values are bound to their flags first. */
function bindValues(args: readonly string[], options: readonly OptionInfo[]): string[] {
  const optionNamed = (name: string): OptionInfo | undefined => options.find(({ nameSet }) => nameSet.includes(name));
  const bound: string[] = [];
  const texts: string[] = [];
  for (let index = 0; index < args.length; index++) {
    const [arg = "", value] = [args[index], args[index + 1]];
    if (arg === "--") return [...bound, "--", ...texts, ...args.slice(index + 1)];
    // No option has a space in its name, so "- a list" is a positional, which Clipanion takes only after `--`.
    if (/^-[^=]*\s/.test(arg) || (texts.length > 0 && !arg.startsWith("-"))) {
      texts.push(arg);
      continue;
    }
    const option = optionNamed(arg);
    const takesValue = option?.arity === 1 && value !== undefined && !optionNamed(value);
    bound.push(takesValue ? `${option.preferredName}=${value}` : arg);
    if (takesValue) index++;
  }
  return texts.length > 0 ? [...bound, "--", ...texts] : bound;
}

function causeOf(error: unknown, flags: readonly string[], options: readonly OptionInfo[]): string {
  const given = flags.map((flag) => flag.split("=", 1)[0] ?? "");
  const known = new Set(options.flatMap(({ nameSet }) => nameSet.flatMap((name) => [name, `--no-${name.slice(2)}`])));
  const unknown = given.find((name) => /^--?[a-z]/i.test(name) && !known.has(name));
  if (unknown && ["-C", "--directory", "--project"].includes(unknown)) return `${unknown} goes before the command.`;
  if (unknown) return `Unknown option ${unknown}.`;
  const missing = options.filter(({ required, nameSet }) => required && !nameSet.some((name) => given.includes(name)));
  if (missing.length > 0) return `Missing ${missing.map(({ preferredName }) => preferredName).join(", ")}.`;
  return (messageOf(error).split("\n", 1)[0] ?? "")
    .replace(/^Not enough positional arguments.*/, "An argument is missing")
    .replace(/^Not enough arguments to option (\S+?)\.?$/, "$1 needs a value")
    .replace(
      /^Extraneous positional argument \((.*)\)\.?$/,
      "$1 is one argument too many; quote a text that has spaces",
    )
    .replace(/\.?$/, ".");
}
