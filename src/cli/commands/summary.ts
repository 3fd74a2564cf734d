import { Option } from "clipanion";
import { requireFieldSize } from "../../core/documents/entry-edits.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "../pipeline/project-command.ts";

export default class Summary extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Projects",
    description: "Set a project's one-line summary",
    examples: [["For the active project", '$0 summary "Orders download as CSV"']],
  });

  first = Option.String({ name: "project|text" });
  second = Option.String({ required: false, name: "text" });

  report(): Report {
    const summary = requireFieldSize("The summary", this.second ?? this.first);
    const target = this.target(this.second === undefined ? undefined : this.first);
    const { draft } = changeProject(target, (project) => project.setProject({ summary }), { anyStatus: true });
    return { json: { slug: draft.slug, summary }, text: `Set the summary of ${draft.slug}.` };
  }
}
