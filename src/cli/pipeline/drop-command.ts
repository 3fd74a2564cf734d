import { Option } from "clipanion";
import { summarizeIds } from "../../core/documents/ids.ts";
import type { ProjectDraft } from "../../core/projects/draft.ts";
import type { Dropped } from "../../core/projects/drop.ts";
import { describeChange, unapprovedChanges } from "../../core/proof/approvals.ts";
import { changeProject } from "../../core/workflow/change.ts";
import type { Report } from "../command.ts";
import { ProjectCommand } from "./project-command.ts";

export abstract class DropCommand extends ProjectCommand {
  id = Option.String();
  reason = Option.String("--reason", { required: true, description: "Why it is not needed" });

  protected abstract drop(draft: ProjectDraft): Dropped;

  report(): Report {
    const { result, draft, notes } = changeProject(this.target(), (project) => this.drop(project));
    const { id, rewired, uncovered, dropped_tasks } = result;
    const ids = [id, ...dropped_tasks];
    const unapproved = unapprovedChanges(draft, undefined, ids);
    const lines = [
      `Dropped ${summarizeIds(ids)}`,
      rewired.length > 0 && `No longer naming it: ${summarizeIds(rewired)}`,
      uncovered.length > 0 &&
        `No task implements ${uncovered.join(", ")} now. Add one, or use \`specflo requirement drop\`.`,
    ];
    return {
      json: { ...result, needs_approval: unapproved.length > 0 },
      text: lines.filter(Boolean).join("\n"),
      notes: [...notes, ...unapproved.map(describeChange)],
    };
  }
}
