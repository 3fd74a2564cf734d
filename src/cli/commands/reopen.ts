import { Option } from "clipanion";
import { summarizeIds } from "../../core/documents/ids.ts";
import { CHECKPOINT_FILE } from "../../core/workflow/checkpoint.ts";
import { reopenProject } from "../../core/workflow/lifecycle.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Reopen extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Go back to an earlier phase, rewriting nothing",
    examples: [["Back to the spec", "$0 reopen spec"]],
  });

  phase = Option.String({ required: false });

  report(): Report {
    const { result, draft } = reopenProject(this.target(), this.phase);
    const { from, to, stale, affected } = result;
    const review =
      affected.length > 0
        ? `\nIf the ${to} changes, look again at ${summarizeIds(affected, 20)} in ${stale.join(" and ")}; \`specflo trace ID\` shows what rests on one entry.`
        : "";
    return {
      json: { reopened: true, ...result, checkpoint: draft.label(CHECKPOINT_FILE) },
      text: `Reopened ${from} -> ${to}.${review}`,
    };
  }
}
