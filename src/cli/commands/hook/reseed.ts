import { Option } from "clipanion";
import { SpecfloError } from "../../../core/errors.ts";
import { openProject } from "../../../core/projects/catalog.ts";
import { reseedPayload, sessionStartAnswer } from "../../../core/workflow/reseed.ts";
import { openWorkspace } from "../../../core/workspace/workspace.ts";
import { SpecfloCommand } from "../../command.ts";
import { print, STDOUT } from "../../output.ts";

export default class HookReseed extends SpecfloCommand {
  static override usage = SpecfloCommand.Usage({
    category: "Harnesses",
    description: "Print what a fresh session needs; silent, and exit 0, on any fault",
    examples: [["As a session-start hook", "$0 hook reseed --format claude"]],
  });

  format = Option.String("--format", "text", {
    description: "claude is the SessionStart JSON of Claude Code and Codex (default: text)",
  });
  proceed = Option.Boolean("--continue", false, { description: "Say to carry on at once, and add the task's brief" });
  json = Option.Boolean("--json", false, { description: "Print one line of JSON" });

  async execute(): Promise<number> {
    if (this.proceed && this.format === "claude") {
      throw new SpecfloError(
        "invalid-input",
        "--continue is for callers that clear on purpose, so it has no claude format.",
      );
    }
    // A step of `specflo run` has its brief already, and must not be told to stop and ask.
    if (process.env.SPECFLO_UNATTENDED) return 0;
    try {
      const files = openProject({ workspace: openWorkspace(this.context.cwd), name: this.context.project });
      const payload = reseedPayload(files, {
        proceed: this.proceed,
        redirected: this.context.directorySource === "env",
      });
      const answer = this.format === "claude" ? sessionStartAnswer(files, payload) : this.json ? { payload } : null;
      print(STDOUT, answer ? JSON.stringify(answer) : payload);
    } catch {
      // A session must start whatever state the repo is in. `specflo status` names the fault.
    }
    return 0;
  }
}
