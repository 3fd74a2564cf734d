import { messageOf, SpecfloError, systemCode } from "../core/errors.ts";
import { VERSION } from "../core/version.ts";
import { enterDirectory, splitGlobalOptions } from "./global-options.ts";
import { noteStaleSkills } from "./harnesses/stale-notice.ts";
import { print, STDERR, STDOUT } from "./output.ts";
import { parseCommand } from "./parse.ts";
import { findCommandPath, loadCommand } from "./registry.ts";

/** Runs one command line and returns its exit code. Every error is caught here and nowhere else. */
export async function dispatch(argv: readonly string[]): Promise<number> {
  let errorLabel = "error";
  try {
    const options = splitGlobalOptions(argv);
    const invocation = enterDirectory(options);
    if (options.args[0] === "--version") {
      print(STDOUT, `specflo ${VERSION}`);
      return 0;
    }
    const path = findCommandPath(options.args);
    if (!path) return await (await import("./help.ts")).answerWithoutCommand(options.args);

    const commandClass = await loadCommand(path);
    errorLabel = commandClass.errorLabel;
    const command = parseCommand(commandClass, options.args, invocation);
    if (command) {
      // A hidden command is run by a program, which has no use for advice.
      const advise = (): unknown => commandClass.usage && noteStaleSkills(path, invocation.cwd);
      return (await command.execute().finally(advise)) ?? 0;
    }
    print(STDOUT, (await import("./help.ts")).commandHelp(commandClass));
    return 0;
  } catch (thrown) {
    const error = asSpecfloError(thrown);
    print(STDERR, `${errorLabel}: ${error.message}${argv.includes("--json") ? `\ncode: ${error.code}` : ""}`);
    return error.exitCode;
  }
}

const SYSTEM_ADVICE: Readonly<Record<string, string>> = {
  ENOSPC: "Free some disk space and try again.",
  EROFS: "This command writes, so it needs a writable checkout.",
  EACCES: "Check the permissions of that path.",
  SQLITE_CANTOPEN: "This command writes, so .specflo/locks must be writable.",
  SQLITE_READONLY: "This command writes, so .specflo/locks must be writable.",
  SQLITE_NOTADB: "Delete the .db files in .specflo/locks; they hold no data.",
};

function asSpecfloError(error: unknown): SpecfloError {
  if (error instanceof SpecfloError) return error;
  if (process.env.SPECFLO_DEBUG && error instanceof Error) print(STDERR, error.stack ?? "");
  const code = systemCode(error);
  if (code) return new SpecfloError("system", `${messageOf(error)}. ${SYSTEM_ADVICE[code] ?? ""}`.trim());
  return new SpecfloError("internal", `${messageOf(error)} (a fault in specflo; SPECFLO_DEBUG=1 shows where)`);
}
