import { type BaseContext, Command, Option } from "clipanion";
import { CONFIG_KEYS } from "../core/workspace/config-keys.ts";
import { CONFIG_FILE, findRoot, loadWorkspace, openWorkspace, type Workspace } from "../core/workspace/workspace.ts";
import { isTerminal, print, STDERR, STDOUT, writeRaw } from "./output.ts";

/** What the options before the subcommand chose. The process has already moved to `cwd`. */
export interface Invocation {
  readonly cwd: string;
  /** Where the user ran specflo, before `-C` or `SPECFLO_DIRECTORY`. */
  readonly callerCwd: string;
  readonly directorySource: "flag" | "env" | null;
  /** From `--project` or `SPECFLO_PROJECT`. */
  readonly project: string | null;
}

/** A command's answer, in both forms. */
export interface Report {
  readonly json: unknown;
  /** A function when building the text takes work that `--json` should not pay for. */
  readonly text: string | (() => string);
  /** Replaces `text` on a terminal. It may hold colour, so it must pass users' text through `printable`. */
  readonly terminal?: () => string;
  /** Lines for stderr in text mode, such as the issues of a failed gate. */
  readonly problems?: readonly string[];
  /** Remarks for stderr in both modes. */
  readonly notes?: readonly string[];
  readonly exitCode?: number;
}

/** A command that prints for itself, such as a server or a stream. Most extend `ReportCommand`. */
export abstract class SpecfloCommand extends Command<BaseContext & Invocation> {
  /** The exit code of a usage error. */
  static usageExitCode = 2;
  /** What starts an error on stderr. */
  static errorLabel = "error";

  protected workspace(): Workspace {
    return this.warned(openWorkspace(this.context.cwd));
  }

  /** For the commands that also work before `init`. */
  protected workspaceIfAny(): Workspace | null {
    const root = findRoot(this.context.cwd);
    return root === null ? null : this.warned(loadWorkspace(root));
  }

  private warned(workspace: Workspace): Workspace {
    for (const name of workspace.invalid) {
      print(STDERR, `warning: ${name} in ${CONFIG_FILE} must be ${CONFIG_KEYS[name].accepts}; using its default.`);
    }
    return workspace;
  }
}

export abstract class ReportCommand extends SpecfloCommand {
  json = Option.Boolean("--json", false, { description: "Print one line of JSON" });

  abstract report(): Report | Promise<Report>;

  async execute(): Promise<number> {
    const report = await this.report();
    if (this.json) writeRaw(STDOUT, `${JSON.stringify(report.json)}\n`);
    else if (report.terminal && isTerminal(STDOUT)) writeRaw(STDOUT, `${report.terminal()}\n`);
    else print(STDOUT, typeof report.text === "string" ? report.text : report.text());
    if (!this.json && report.problems) print(STDERR, report.problems.join("\n"));
    for (const note of report.notes ?? []) print(STDERR, `note: ${note}`);
    return report.exitCode ?? 0;
  }
}
