import { SpecfloError } from "../core/errors.ts";
import { CATALOG, MANUALS } from "./help/catalog.ts";
import { commandPage, usageOf } from "./help/command-page.ts";
import { below, type Manual, nameOf } from "./help/manual.ts";
import { everyCommand, groupHelp, overview } from "./help/overview.ts";
import { print, STDERR, STDOUT } from "./output.ts";
import { findCommandPath, type SpecfloClass } from "./registry.ts";

const HELP_FLAGS = ["--help", "-h"];

type Named = Pick<SpecfloClass, "paths">;

const manualOf = ({ paths }: Named): Manual | undefined =>
  MANUALS.find((known) => nameOf(known) === paths?.[0]?.join(" "));

export function commandHelp(command: Named): string {
  const manual = manualOf(command);
  return manual ? commandPage(manual, below(CATALOG, manual.path)) : "";
}

export function usageLine(command: Named): string {
  const manual = manualOf(command);
  return manual ? usageOf(manual) : "";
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
    print(STDOUT, commandHelp({ paths: [path] }));
    return 0;
  }

  const firstUnknown = words.findIndex((_, index) => below(CATALOG, words.slice(0, index + 1)).length === 0);
  const group = firstUnknown === -1 ? words : words.slice(0, firstUnknown);
  const commands = below(CATALOG, group);
  const usageExitCode = (group.length > 0 && commands[0]?.usageExitCode) || 2;
  if (firstUnknown !== -1) {
    const { suggestCommands } = await import("./help/suggest.ts");
    const near = suggestCommands(CATALOG, words, firstUnknown).map((name) => `\`specflo ${name}\``);
    const message = [
      `Unknown command ${words.slice(0, firstUnknown + 1).join(" ")}.`,
      ...(near.length > 0 ? [`Did you mean ${near.join(" or ")}?`] : []),
      `See \`${["specflo", ...group].join(" ")} --help\`.`,
    ];
    throw new SpecfloError("usage", message.join(" "), usageExitCode);
  }

  const listAll = args.includes("--all") ? everyCommand : overview;
  print(asked ? STDOUT : STDERR, group.length > 0 ? groupHelp(group, commands) : listAll(CATALOG));
  return asked ? 0 : usageExitCode;
}
