import { resolve } from "node:path";
import { Option } from "clipanion";
import { editedPaths, noticeAfterEdit } from "../../../core/contracts/after-edit.ts";
import { usageError } from "../../../core/errors.ts";
import { readInput } from "../../../core/workspace/files.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { isTerminal, STDIN } from "../../output.ts";

export default class HookEdited extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Contracts",
    description: "Tell an agent which contracts its edit broke; reads a PostToolUse payload on stdin",
    examples: [["Name the file instead", "$0 hook edited src/auth.ts"]],
  });

  files = Option.Rest({ name: "PATH" });

  async report(): Promise<Report> {
    const { cwd } = this.context;
    const named = this.files.map((path) => resolve(cwd, path));
    if (named.length === 0 && isTerminal(STDIN)) throw usageError("Name a file, or pipe in a PostToolUse payload.");
    const notice = await noticeAfterEdit(named.length > 0 ? named : editedPaths(await readInput("-"), cwd));
    if (notice === null) return { json: {}, text: "" };
    // Codex drops the context if the answer has any other top-level key.
    const json = { hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: notice } };
    return { json, text: named.length > 0 ? notice : JSON.stringify(json) };
  }
}
