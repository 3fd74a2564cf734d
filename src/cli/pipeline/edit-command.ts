import { Option } from "clipanion";
import { usageError } from "../../core/errors.ts";
import { affectedBy } from "../../core/projects/dependencies.ts";
import { editEntry } from "../../core/projects/edit-entry.ts";
import type { EntryKind } from "../../core/projects/entry-kinds.ts";
import { describeChange, unapprovedChange } from "../../core/proof/approvals.ts";
import { changeProject } from "../../core/workflow/change.ts";
import { onlySteersArchive, settleLinks } from "../../core/workflow/living-gates.ts";
import type { Report } from "../command.ts";
import { affectedLine, EntryCommand } from "./entry-command.ts";

export abstract class EditCommand extends EntryCommand {
  id = Option.String();

  constructor(kind: EntryKind) {
    super(kind, ["supersedes"]);
  }

  report(): Report {
    const input = this.input();
    if (Object.keys(input).length === 0)
      throw usageError(`Name a field to change. See \`specflo ${this.kind.name} edit --help\`.`);
    const { result, draft, notes } = changeProject(
      this.target(),
      (project) => {
        const edited = editEntry(project, this.kind, this.id, input);
        const rebased = settleLinks(project, new Map([[edited.id, input]])) && edited.changed.length === 0;
        const rests = this.kind.name !== "task" && edited.changed.length > 0;
        const changed = rebased ? ["base"] : edited.changed;
        return { id: edited.id, changed, affected: affectedBy(project, rests ? [edited.id] : []) };
      },
      { anyStatus: onlySteersArchive(input) },
    );
    const { id, changed, affected } = result;
    const unapproved = changed.includes("check") ? unapprovedChange(draft, id) : undefined;
    return {
      json: { id, fields: changed, affected, needs_approval: unapproved !== undefined },
      text: [
        changed.length > 0 ? `Edited ${id}: ${changed.join(", ")}` : `${id} is unchanged`,
        ...affectedLine(id, affected),
      ].join("\n"),
      notes: unapproved ? [...notes, describeChange(unapproved)] : notes,
    };
  }
}
