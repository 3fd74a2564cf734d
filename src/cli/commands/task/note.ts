import { Option } from "clipanion";
import { usageError } from "../../../core/errors.ts";
import { findActiveTask } from "../../../core/projects/lookup.ts";
import { noteTask } from "../../../core/projects/task-state.ts";
import { changeProject } from "../../../core/workflow/change.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class TaskNote extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Add a dated note to a task; its brief will show it",
    examples: [["Leave word for the next context", '$0 task note T-02 "The fixture needs a BOM"']],
  });

  id = Option.String();
  words = Option.String({ required: false, name: "text" });
  text = Option.String("--text", { description: "The note, if not given after the ID" });

  report(): Report {
    const note = this.text ?? this.words;
    if (note === undefined || (this.text !== undefined && this.words !== undefined))
      throw usageError("Give the note once: after the ID, or with --text.");
    const { result: id } = changeProject(this.target(), (draft) => {
      const task = findActiveTask(draft, this.id);
      noteTask(draft, task, note);
      return task.id;
    });
    return { json: { id, note }, text: `Noted on ${id}` };
  }
}
