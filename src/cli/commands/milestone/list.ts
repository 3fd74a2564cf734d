import { firstLine } from "../../../core/documents/values.ts";
import { scheduleOf } from "../../../core/projects/schedule.ts";
import { rollupShape } from "../../../core/workflow/shapes.ts";
import { columns } from "../../columns.ts";
import type { Report } from "../../command.ts";
import { ProjectCommand } from "../../pipeline/project-command.ts";

export default class MilestoneList extends ProjectCommand {
  static override usage = ProjectCommand.Usage({
    category: "Work the plan",
    description: "List the milestones, marking the current one",
    examples: [["See them all", "$0 milestone list"]],
  });

  report(): Report {
    const { plan } = this.project();
    const schedule = plan && scheduleOf(plan);
    const milestones = schedule?.rollups.map(rollupShape) ?? [];
    const current = schedule?.current?.milestone.id ?? null;
    const rows = milestones.map(({ id, title, done, total }) => [
      `${id === current ? ">" : " "} ${id}`,
      `${done}/${total} done`,
      firstLine(title),
    ]);
    return { json: { milestones, current }, text: () => columns(rows) || "The plan has no milestone." };
  }
}
