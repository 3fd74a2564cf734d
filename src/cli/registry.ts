import { Cli, type CommandClass } from "clipanion";
import type { SpecfloCommand } from "./command.ts";

export type SpecfloClass = CommandClass<SpecfloCommand["context"]> &
  Pick<typeof SpecfloCommand, "usageExitCode" | "errorLabel">;

// A command's file is its path: `commands/task/add.ts` is `specflo task add`. Only the one asked for is loaded.
const MODULES = import.meta.glob<{ default: SpecfloClass }>("./commands/**/*.ts");
const PREFIX = "./commands/";
const MAX_DEPTH = 3;

const fileOf = (path: readonly string[]): string => `${PREFIX}${path.join("/")}.ts`;

export function commandPaths(): string[][] {
  return Object.keys(MODULES).map((file) => file.slice(PREFIX.length, -".ts".length).split("/"));
}

/** The longest command path that `args` start with. */
export function findCommandPath(args: readonly string[]): string[] | null {
  for (let depth = Math.min(MAX_DEPTH, args.length); depth > 0; depth--) {
    const path = args.slice(0, depth);
    if (fileOf(path) in MODULES && !path.some((word) => word.includes("/"))) return path;
  }
  return null;
}

export async function loadCommand(path: readonly string[]): Promise<SpecfloClass> {
  const load = MODULES[fileOf(path)];
  if (!load) throw new Error(`No command at ${path.join(" ")}`);
  const { default: command } = await load();
  command.paths = [[...path]];
  return command;
}

export function loadAllCommands(): Promise<SpecfloClass[]> {
  return Promise.all(commandPaths().map(loadCommand));
}

export function cliOf(commands: readonly SpecfloClass[]): Cli<SpecfloCommand["context"]> {
  return Cli.from([...commands], { binaryName: "specflo", enableColors: false });
}

export interface OptionInfo {
  readonly nameSet: readonly string[];
  readonly preferredName: string;
  readonly arity: number;
  readonly required: boolean;
  readonly hidden: boolean;
  readonly description?: string;
}

/** Clipanion's public `definition` leaves out arity and formats text that a plain call has no use for. */
export function optionsOf(cli: Cli<SpecfloCommand["context"]>, command: SpecfloClass): readonly OptionInfo[] {
  const { registrations } = cli as unknown as { registrations: Map<unknown, { builder: { options: OptionInfo[] } }> };
  return registrations.get(command)?.builder.options ?? [];
}
