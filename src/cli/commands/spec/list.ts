import { Option } from "clipanion";
import { activeIn, readAreas, requireArea } from "../../../core/specs/store.ts";
import { columns } from "../../columns.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { counted } from "../../counted.ts";
import { titleLine } from "../../specs/living-text.ts";

export default class SpecList extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Living specs",
    description: "List the living specs, or the titles in one",
    examples: [["One area's titles", "$0 spec list auth"]],
  });

  area = Option.String({ required: false });

  report(): Report {
    const workspace = this.workspace();
    if (this.area !== undefined) {
      const area = requireArea(workspace, this.area);
      const requirements = activeIn(area).map(({ id, text }) => ({ id, text }));
      const text = requirements.map(titleLine).join("\n") || `${area.name} has no requirement.`;
      return { json: { area: area.name, file: area.document.file, requirements }, text };
    }
    const { areas, broken } = readAreas(workspace);
    const rows = areas.map((area) => {
      const active = activeIn(area);
      const checked = active.filter(({ checks }) => checks.length > 0).length;
      return { area: area.name, file: area.document.file, counts: { requirements: active.length, checked } };
    });
    const cells = rows.map(({ area, counts: { requirements, checked } }) => [
      area,
      counted(requirements, "requirement"),
      `${checked} with a check`,
    ]);
    const messages = broken.map(({ message }) => message);
    return {
      json: { areas: rows, broken: messages.map((error) => ({ error })) },
      text: columns(cells) || "No living spec yet. `specflo archive` and `specflo spec add` write them.",
      notes: messages,
    };
  }
}
