import { Option } from "clipanion";
import { normalizeId, numberOf } from "../../../core/documents/ids.ts";
import { firstLine } from "../../../core/documents/values.ts";
import { SpecfloError } from "../../../core/errors.ts";
import { unknownEntry } from "../../../core/projects/lookup.ts";
import { scheduleOf } from "../../../core/projects/schedule.ts";
import { labelled } from "../../../core/workflow/brief.ts";
import { rollupShape } from "../../../core/workflow/shapes.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class MilestoneShow extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "Show a milestone's exit list, tasks and requirements",
    examples: [["One milestone", "$0 milestone show M-01"]],
  });

  id = Option.String();

  report(): Report {
    const { plan } = this.project();
    const id = normalizeId(this.id);
    const rollup = plan && scheduleOf(plan).rollups.find(({ milestone }) => milestone.id === id);
    if (!rollup) throw new SpecfloError("not-found", unknownEntry("milestone", id));
    const shape = rollupShape(rollup);
    const members = rollup.members.map((task) => ({ id: task.id, text: task.text, progress: task.progress }));
    const reqs = [...new Set(rollup.members.flatMap(({ from }) => from))].sort((a, b) => numberOf(a) - numberOf(b));
    const text = (): string =>
      [
        `${id} ${firstLine(shape.title)} (${shape.done}/${shape.total} done)`,
        ...shape.exit_items.flatMap((item) => labelled("Exit", item)),
        ...labelled("Requirements", reqs.join(", ")),
        columns(
          members.map((task) => [task.id, task.progress, firstLine(task.text)]),
          "  ",
        ),
      ].join("\n");
    return { json: { ...shape, members, reqs }, text };
  }
}
