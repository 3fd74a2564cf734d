import { Option } from "clipanion";
import { findActiveTask } from "../../core/projects/lookup.ts";
import { briefOf } from "../../core/workflow/brief.ts";
import { noteTaskStart } from "../../core/workflow/contract-gates.ts";
import { createQuick } from "../../core/workflow/quick.ts";
import { type Report, ReportCommand } from "../command.ts";
import { codeFolder } from "../proof/check-options.ts";

export default class Quick extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Projects",
    description: "Start a small fix: one task, already in progress",
    details:
      "`specflo task done` proves it, completes the project and returns to the one that was active. `specflo reopen` grows it into a full project.",
    examples: [["Fix one bug", '$0 quick "Reject empty names" --check "npm test -- names"']],
  });

  title = Option.String();
  checks = Option.Array("--check", { required: true, description: "A shell command that proves the fix; repeatable" });
  files = Option.Array("--files", { description: "The files or globs that it touches, with commas between" });
  acceptance = Option.String("--acceptance", { description: "What must stay true (default: its checks pass)" });
  area = Option.String("--area", { description: "The living spec that it joins (default: the project's slug)" });

  async report(): Promise<Report> {
    const { result: id, draft, notes } = createQuick(this.workspace().root, { ...this, files: this.files?.join(", ") });
    await noteTaskStart(draft, id, codeFolder(this.context, draft.workspace.root));
    return {
      json: { slug: draft.slug, dir: draft.dir, ...briefOf(draft, findActiveTask(draft, id)) },
      text: `Created project ${draft.slug}; ${id} is in progress.\nNext: See \`specflo verify ${id}\` fail, make the change, then run \`specflo task done\`.`,
      notes,
    };
  }
}
