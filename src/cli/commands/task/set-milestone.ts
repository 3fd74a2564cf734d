import { Option } from "clipanion";
import { normalizeId } from "../../../core/documents/ids.ts";
import { editEntry } from "../../../core/projects/edit-entry.ts";
import { ENTRY_KINDS } from "../../../core/projects/entry-kinds.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskSetMilestone extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Move a task into a milestone",
    examples: [["Move one", "$0 task set-milestone T-03 M-02"]],
  });

  id = Option.String();
  milestone = Option.String();

  report(): Report {
    const { result } = changeProject(this.target(), (draft) =>
      editEntry(draft, ENTRY_KINDS.task, this.id, { milestone: this.milestone }),
    );
    const milestone = normalizeId(this.milestone) || null;
    return { json: { id: result.id, milestone }, text: `${result.id} -> ${milestone ?? "no milestone"}` };
  }
}
