import { usageError } from "../core/errors.ts";
import type { Invocation } from "./command.ts";

const GLOBAL_OPTION = /^(?:(-C|--directory|--project)(?:=(.*))?|(-C)(.+))$/s;

export interface GlobalOptions {
  readonly directory?: string;
  readonly project?: string;
  /** The command line from the subcommand on. */
  readonly args: readonly string[];
}

/** These come off first, because the subcommand after them decides which class is loaded. */
export function splitGlobalOptions(argv: readonly string[]): GlobalOptions {
  const args = [...argv];
  const options: { directory?: string; project?: string } = {};
  for (let match = GLOBAL_OPTION.exec(args[0] ?? ""); match; match = GLOBAL_OPTION.exec(args[0] ?? "")) {
    args.shift();
    const name = match[1] ?? match[3];
    const value = match[2] ?? match[4] ?? args.shift();
    if (!value) throw usageError(`${name} needs a value.`);
    options[name === "--project" ? "project" : "directory"] = value;
  }
  return { ...options, args };
}

/** Moves the process to the chosen directory, as `git -C` does. */
export function enterDirectory(options: GlobalOptions): Invocation {
  const callerCwd = process.cwd();
  const directory = options.directory ?? process.env.SPECFLO_DIRECTORY;
  const directorySource = options.directory ? "flag" : directory ? "env" : null;
  try {
    if (directory) process.chdir(directory);
  } catch {
    throw usageError(`${directory} (from ${options.directory ? "-C" : "SPECFLO_DIRECTORY"}) is not a directory.`);
  }
  const project = options.project ?? (process.env.SPECFLO_PROJECT || null);
  return { cwd: process.cwd(), callerCwd, directorySource, project };
}
