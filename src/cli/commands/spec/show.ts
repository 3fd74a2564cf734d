import { Option } from "clipanion";
import { type LivingRequirement, proseIn } from "../../../core/specs/area.ts";
import { livingShapes } from "../../../core/specs/shape.ts";
import { activeIn, areaHolding, findInArea, requireArea } from "../../../core/specs/store.ts";
import { type Report, ReportCommand } from "../../command.ts";
import { livingText } from "../../specs/living-text.ts";

export default class SpecShow extends ReportCommand {
  static override usage = ReportCommand.Usage({
    category: "Living specs",
    description: "Print a living spec, or one requirement of it",
    examples: [
      ["An area", "$0 spec show auth"],
      ["A requirement", "$0 spec show AUTH-01"],
    ],
  });

  name = Option.String({ name: "area|id" });

  report(): Report {
    const workspace = this.workspace();
    const home = areaHolding(workspace, this.name);
    const area = home ?? requireArea(workspace, this.name);
    const { document } = area;
    const shapeOf = livingShapes(workspace);
    const whole = (item: LivingRequirement) => ({ ...shapeOf(item), prose: proseIn(document, item.entry) });
    if (home) {
      const shape = whole(findInArea(home, this.name));
      return { json: { ...shape, file: document.file }, text: livingText(shape, shape.prose) };
    }
    const requirements = activeIn(area).map(whole);
    const introduction = document.text
      .slice(document.bodyStart, document.entries[0]?.start)
      .replaceAll("\r\n", "\n")
      .trim();
    return {
      json: { area: area.name, file: document.file, introduction, requirements },
      text: () => [introduction, ...requirements.map((shape) => livingText(shape, shape.prose))].join("\n\n"),
    };
  }
}
